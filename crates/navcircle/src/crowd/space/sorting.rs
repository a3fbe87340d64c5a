//! One sort for all kinds of item. Each other would add kilobytes to a WebAssembly module.

/// The items in the order of their measures, and of equal ones in the order given.
pub(crate) fn sorted_by_measure<T: Copy>(items: impl IntoIterator<Item = (f64, T)>) -> Vec<T> {
    // With the sign flipped, and all bits of a negative one, floats are in the order of their bits.
    let key = |bits: u64| bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    let numbered = items.into_iter().enumerate();
    let (mut keys, items): (Vec<(u64, usize)>, Vec<T>) =
        numbered.map(|(number, (measure, item))| ((key(measure.to_bits()), number), item)).unzip();
    keys.sort_unstable();
    keys.into_iter().map(|(_, number)| items[number]).collect()
}
