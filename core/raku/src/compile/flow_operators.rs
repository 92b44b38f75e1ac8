//! Feeds and flip-flops, which decide when their operands are evaluated.

use super::Compiler;
use crate::vm::{DescriptorId, Initial, Op, Result};
use syntax::ast::{Expr, ExprKind, Operator};

impl Compiler<'_, '_> {
    /// The list goes to the end of a call's arguments, or is appended to a variable.
    pub(super) fn feed(&mut self, source: &Expr, sink: &Expr) -> Result<()> {
        let mut sink = sink.clone();
        let source = Expr { kind: ExprKind::Parens(source.clone().into()), span: source.span };
        match &mut sink.kind {
            ExprKind::Call { arguments, .. } | ExprKind::Invoke { arguments, .. } => arguments.push(source),
            ExprKind::MethodCall(call) => call.arguments.push(source),
            // `a ==> b <== c` and `a <== b <== c` both feed the innermost call last.
            ExprKind::Infix { operator: Operator::Plain(feed), .. } if feed.contains("==") => {
                return Err(self.vm.not_supported("feeds in both directions"));
            }
            _ => return self.intrinsic("feed", &[sink, source]),
        }
        self.expression(&sink)
    }

    /// `ff`, `fff`, and each with a `^` before or after it. Its state counts the turns since it turned on.
    pub(super) fn flip_flop(&mut self, operator: &str, on: &Expr, off: &Expr) -> Result<()> {
        let state = self.declare_state(Initial::Scalar(DescriptorId::ANY));
        self.load(state);
        self.load_implicit("$_")?;
        for test in [on, off] {
            let code = self.refinement(test)?;
            if matches!(test.kind, ExprKind::Whatever) && core::ptr::eq(test, off) {
                self.emit(Op::Bool(false))
            } else {
                self.emit_closure(code)
            }
        }
        self.emit_str(operator);
        self.call_setting("__flip-flop", 5);
        Ok(())
    }
}
