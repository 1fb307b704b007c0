import { CanvasRenderingContext2D, EmberloopCanvas } from "emberloop";

class Card {
  context: CanvasRenderingContext2D = new CanvasRenderingContext2D();
  extra: Object = 0;
}

/** It has a deep copy of what it is given. */
@Component
export struct Copier {
  @Prop value: Object;

  build() {
    Stack()
  }
}

/** A canvas for each card, with the keys that ArkUI makes up. */
@Entry
@Component
struct Cards {
  cards: Card[] = [];
  @State rowHeight: number = 10;

  build() {
    Column() {
      ForEach(this.cards, (card: Card) => {
        EmberloopCanvas({ context: card.context }).height(this.rowHeight)
      })
    }
  }
}
