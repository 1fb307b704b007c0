// The home page. A loop sleeps while its tab is hidden, with no code for that here.
import { BallPage } from '../ball/BallPage';
import { CheckPage } from '../check/CheckPage';
import { NIGHT } from '../common/Look';
import { FireworksPage } from '../fireworks/FireworksPage';
import { ShooterPage } from '../shooter/ShooterPage';

const TITLES = ['小球\nBall', '射击\nShooter', '烟花\nFireworks', '检验\nCheck'];

@Entry
@Component
struct Index {
  @State tab: number = 0;

  build() {
    Column() {
      Tabs({ index: this.tab }) {
        TabContent() {
          BallPage()
        }
        TabContent() {
          ShooterPage()
        }
        TabContent() {
          FireworksPage()
        }
        TabContent() {
          CheckPage()
        }
      }
      .barHeight(0)
      .scrollable(false) // A drag belongs to the game.
      .animationDuration(0)
      .layoutWeight(1)

      Row() {
        ForEach(TITLES, (title: string, index: number) => {
          Text(title)
            .fontSize(13)
            .fontColor(index === this.tab ? '#FFB347' : '#8792BD')
            .textAlign(TextAlign.Center)
            .height('100%')
            .layoutWeight(1)
            .onClick(() => {
              this.tab = index;
            })
        })
      }
      .width('100%')
      .height(48)
    }
    .width('100%')
    .height('100%')
    .backgroundColor(NIGHT)
  }
}
