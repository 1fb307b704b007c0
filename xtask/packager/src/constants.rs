//! Moves a module's vector constants into its memory.
//!
//! V8 builds a constant, and the table of a shuffle, from integer registers wherever it is used: three
//! or four instructions in every turn of a kernel's loop. A load is one.

use anyhow::{Context, Result, ensure};
use walrus::ir::{
    BinaryOp, Binop, Const, Drop, Instr, InstrSeq, Load, LoadKind, MemArg, Value, VisitorMut,
    dfs_pre_order_mut,
};
use walrus::{ConstExpr, DataKind, MemoryId, Module};

/// They go at the far end of the stack, which Rust puts first in memory. Only an overflow reaches
/// that, just before it traps.
const START: u32 = 64;
const MOST: usize = 1024;

struct Pool {
    memory: MemoryId,
    is_relaxed: bool,
    values: Vec<u128>,
}

/// `is_relaxed` says whether the module may use relaxed SIMD.
pub fn pool(module: &mut Module, is_relaxed: bool) -> Result<()> {
    let memory = module.memories.iter().next().context("the module has no memory")?.id();
    let is_above_stack = |kind: &DataKind| match kind {
        DataKind::Active { offset: ConstExpr::Value(Value::I32(at)), .. } => *at >= 1 << 20,
        _ => false,
    };
    ensure!(module.data.iter().all(|data| is_above_stack(&data.kind)), "the stack is not first");
    let mut pool = Pool { memory, is_relaxed, values: Vec::new() };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut pool, function, function.entry_block());
    }
    ensure!(pool.values.len() <= MOST, "the module has over {MOST} vector constants");
    let offset = ConstExpr::Value(Value::I32(START as i32));
    let bytes = pool.values.iter().flat_map(|value| value.to_le_bytes()).collect();
    let data = module.data.add(DataKind::Active { memory, offset }, bytes);
    module.memories.get_mut(memory).data_segments.insert(data);
    Ok(())
}

impl Pool {
    fn load(&mut self, value: u128) -> [Instr; 2] {
        let index = self.values.iter().position(|&known| known == value).unwrap_or_else(|| {
            self.values.push(value);
            self.values.len() - 1
        });
        let arg = MemArg { align: 16, offset: u64::from(START) + 16 * index as u64 };
        let load = Load { memory: self.memory, kind: LoadKind::V128, arg };
        [Const { value: Value::I32(0) }.into(), load.into()]
    }
}

/// Whether a shuffle reads one vector, in pieces too small for an instruction with no table.
fn needs_table(indices: &[u8; 16]) -> bool {
    let is_word =
        |bytes: &[u8]| bytes[0].is_multiple_of(4) && bytes.is_sorted_by(|a, b| a + 1 == *b);
    indices.iter().all(|&index| index < 16) && !indices.chunks(4).all(is_word)
}

impl VisitorMut for Pool {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, place) in std::mem::take(&mut sequence.instrs) {
            let replacement = match &instruction {
                // These two take one instruction already.
                Instr::Const(Const { value: Value::V128(0 | u128::MAX) }) => vec![instruction],
                Instr::Const(Const { value: Value::V128(value) }) => self.load(*value).into(),
                Instr::I8x16Shuffle(it) if self.is_relaxed && needs_table(&it.indices) => {
                    let [address, table] = self.load(u128::from_le_bytes(it.indices));
                    let swizzle = Binop { op: BinaryOp::I8x16RelaxedSwizzle };
                    vec![Drop {}.into(), address, table, swizzle.into()]
                }
                // The kernels never pick a byte past the end, which is all that these differ in.
                Instr::I8x16Swizzle(_) if self.is_relaxed => {
                    vec![Binop { op: BinaryOp::I8x16RelaxedSwizzle }.into()]
                }
                _ => vec![instruction],
            };
            sequence.instrs.extend(replacement.into_iter().map(|it| (it, place)));
        }
    }
}
