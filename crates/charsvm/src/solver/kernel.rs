//! The same machine from linfa-svm.

use linfa::{Dataset, traits::Fit};
use linfa_svm::Svm;
use ndarray::{Array1, Array2};

use super::{Machine, Sample};

pub(super) fn fit(samples: &[Sample<'_>], width: usize, tolerance: f32) -> Machine {
    // Its rows are dense, so only the places in use get a column.
    let dense = samples[0].row.dense.len();
    let mut used: Vec<u32> = samples.iter().flat_map(|sample| &sample.row.sparse).map(|entry| entry.0).collect();
    used.sort_unstable();
    used.dedup();
    let mut records = Array2::<f64>::zeros((samples.len(), dense + used.len()));
    for (mut record, sample) in records.rows_mut().into_iter().zip(samples) {
        record.iter_mut().zip(sample.row.dense).for_each(|(cell, &value)| *cell = value.into());
        for &(place, value) in &sample.row.sparse {
            record[dense + used.partition_point(|&own| own < place)] = value.into();
        }
    }
    // It takes one cost for each side.
    let mean_cost = |positive| {
        let side = samples.iter().filter(|sample| sample.positive == positive);
        side.clone().map(|sample| f64::from(sample.cost)).sum::<f64>() / side.count() as f64
    };
    let targets: Array1<bool> = samples.iter().map(|sample| sample.positive).collect();
    let params = Svm::<f64, bool>::params().linear_kernel().eps(tolerance.into());
    let svm = (params.pos_neg_weights(mean_cost(true), mean_cost(false)).fit(&Dataset::new(records, targets)))
        .expect("the costs and the tolerance were checked, and both classes are present");

    let mut machine = Machine { weights: vec![0.0; width], bias: -svm.rho as f32 };
    samples.iter().zip(&svm.alpha).for_each(|(sample, &signed_alpha)| machine.add(signed_alpha as f32, sample.row));
    machine
}
