//! From the errors of one module to the mistakes behind them.

mod cause;

pub use cause::Cause;
