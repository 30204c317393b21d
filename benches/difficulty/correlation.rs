//! Spearman's rank correlation.

/// It is 1 if both lists put their items in the same order, and -1 if in opposite orders.
pub fn spearman(first: &[f64], second: &[f64]) -> f64 {
    let first = centred_ranks(first);
    let second = centred_ranks(second);
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}

/// Each value's rank less the mean rank. Equal values share the mean of their ranks.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let centred_rank = |value: &f64| {
        let below = values.iter().filter(|other| *other < value).count();
        let above = values.iter().filter(|other| *other > value).count();
        (below as f64 - above as f64) / 2.0
    };
    values.iter().map(centred_rank).collect()
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}
