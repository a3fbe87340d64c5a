//! Sorting and checksums that are fast natively and small in WebAssembly, with the same results.

use std::cmp::Ordering;

/// A stable sort. The standard one is compiled anew for each caller, at 3 KB of download each; in
/// WebAssembly they all share one that sorts indices.
pub(crate) fn sort_by<T: Copy>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") {
        let unsorted = items.to_vec();
        let order = sorted_indices(items.len(), &mut |a, b| compare(&unsorted[a], &unsorted[b]));
        items.iter_mut().zip(order).for_each(|(item, index)| *item = unsorted[index]);
    } else {
        items.sort_by(compare);
    }
}

fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// The CRC-32 of zip and PNG. In WebAssembly, one table stands in for crc32fast's 16 KB of them.
pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    if !cfg!(target_family = "wasm") {
        return crc32fast::hash(bytes);
    }
    let halve = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let table: [u32; 256] = std::array::from_fn(|byte| (0..8).fold(byte as u32, halve));
    !bytes.iter().fold(!0, |crc, &byte| (crc >> 8) ^ table[usize::from(crc as u8 ^ byte)])
}
