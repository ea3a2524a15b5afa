use super::Difference;

pub const DIFFERENCES: &[Difference] = &[];
