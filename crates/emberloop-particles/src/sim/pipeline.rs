//! The passes that a block goes through in a tick, in order.

use super::{
    BitSet, Block, Context, birth, column, contact, fields, integrate, is_lost, paths, sub_emitters,
};
use crate::effect::Trigger;

/// Advances one block by one tick.
pub(super) fn step_block(block: &mut Block, context: &Context) {
    let (layout, compiled) = (&context.layout, context.compiled);
    block.requests.clear();
    block.impacts.clear();
    birth::fill_quota(block, context);
    block.len = block.live;
    if block.len == 0 {
        return;
    }

    if let Some(previous) = layout.previous {
        block.copy_positions(layout, previous);
    }
    if let (Some(first), Some(point)) = (layout.trail, context.trail_point) {
        block.copy_positions(layout, first + point * layout.axes);
    }

    let mut dying = BitSet([0; _]);
    fields::push(block, context);
    integrate::advance(block, context, &mut dying);
    fields::limit_speed(block, context);
    paths::follow(block, context);
    if let Some(collision) = &compiled.emitter.collision {
        contact::resolve(block, context, collision, &mut dying);
    }
    if compiled.has_trigger(|trigger| matches!(trigger, Trigger::Life(_))) {
        sub_emitters::while_alive(block, context);
    }

    let triggers_at_death = compiled.has_trigger(|trigger| trigger == Trigger::Death);
    let (mut waiting, mut count) = ([0; 128], 0);
    dying.each_backward(block.len, |index| {
        if is_lost(block, layout, index) {
            block.set(column::LIFETIME, index, -1.0);
        } else if triggers_at_death {
            sub_emitters::at_death(block, context, index);
        }
        waiting[count] = index as u16;
        count += 1;
        if count == waiting.len() {
            block.remove_dead(&waiting);
            count = 0;
        }
    });
    if count > 0 {
        block.remove_dead(&waiting[..count]);
    }
}
