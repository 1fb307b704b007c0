import { EmberloopEffect } from 'emberloop';

@Component
export struct Play {
  build() {
    EmberloopEffect({ effect: $rawfile('effect.toml'), options: { x: 0.5, y: 0.5 } })
  }
}
