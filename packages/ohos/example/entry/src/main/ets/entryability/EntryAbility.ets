import { UIAbility } from '@kit.AbilityKit';
import { window } from '@kit.ArkUI';
import { NIGHT } from '../common/Look';

export default class EntryAbility extends UIAbility {
  onWindowStageCreate(stage: window.WindowStage): void {
    stage.loadContent('pages/Index')
      .then(() => this.darken(stage.getMainWindowSync()))
      .catch((error: Error) => console.error(error.message));
  }

  private async darken(main: window.Window): Promise<void> {
    main.setWindowBackgroundColor(NIGHT);
    await main.setWindowSystemBarProperties({ statusBarContentColor: '#FFFFFF' });
  }
}
