use engine::Entry;

pub static TYPES: [Entry; 0] = [];
