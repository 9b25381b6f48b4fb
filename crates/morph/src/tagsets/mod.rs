//! National tag sets, mapped to UD as their treebanks map them.

pub(crate) mod nkjp;
pub(crate) mod suc;
