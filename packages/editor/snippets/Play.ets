import { EmberloopEffect, playEffect } from 'emberloop';

@Component
export struct Play {
  build() {
    Stack() {
      // As part of the page:
      EmberloopEffect({ effect: $rawfile('effect.toml'), options: { x: 0.5, y: 0.5 } })
      // Or over it, once:
      Button('Play').onClick(() => playEffect(this.getUIContext(), $rawfile('effect.toml')))
    }
  }
}
