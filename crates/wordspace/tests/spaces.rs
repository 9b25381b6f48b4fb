//! Fitting, saving and searching, through the public interface.

use wordspace::*;

/// Notes from a small grammar in which `pt` and `patient`, and `lt arm` and `shoulder`, are used alike.
fn corpus() -> Corpus {
    let note = |i: usize| {
        let who = ["pt", "patient"][i % 2];
        let place = ["lt arm", "shoulder"][i / 2 % 2];
        let (complaint, drug) =
            [("fever chills", "aspirin"), ("rash itching", "cream"), ("cough wheeze", "inhaler")][i % 3];
        format!("the {who} reports {complaint} in {place} today w{} given {drug} w{}", i % 53, i % 47)
    };
    Corpus::from_texts(&(0..400).map(note).collect::<Vec<_>>(), 2).unwrap()
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

fn bytes(model: &impl Stored) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.to_writer().write(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_method_finds_the_synonym_in_a_mapped_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.space");
    for weighting in [Weighting::Count, Weighting::Root, Weighting::Ppmi] {
        Params::new().weighting(weighting).fit(&corpus()).unwrap().save(&path).unwrap();
        let space = Space::open(&path).unwrap();
        for method in
            [Method::Only(Algorithm::Ri), Method::Only(Algorithm::Rp), Method::RiRp, Method::RpRi, Method::RiPlusRp]
        {
            assert_eq!(space.nearest("pt", method, 3).unwrap()[0].unit, "patient", "{weighting:?} {method:?}");
        }
        assert_eq!(space.nearest("pt", Method::Only(Algorithm::Lsa), 1), Err(QueryError::Missing(Algorithm::Lsa)));
    }
}

#[test]
fn batches_give_the_exact_top_of_a_full_comparison() {
    for precision in [Precision::Byte, Precision::Full] {
        let space = Params::new().dimension(100).precision(precision).fit(&corpus()).unwrap();
        let vectors = space.vectors(Algorithm::Rp).unwrap();
        let queries = ["fever", "unseen", "w1", "w2", "today", "arm", "given"];
        for (query, found) in queries.iter().zip(space.nearest_batch(&queries, Method::Only(Algorithm::Rp), 5).unwrap())
        {
            assert_eq!(found, space.nearest(query, Method::Only(Algorithm::Rp), 5).unwrap());
            let Some(row) = space.row(query) else { continue };
            let others = (0..space.units().len() as u32).filter(|&other| other != row);
            let mut all: Vec<f32> = others.map(|other| cosine(&vectors.get(row), &vectors.get(other))).collect();
            all.sort_by(|a, b| b.total_cmp(a));
            assert!(found.len() == 5 && found.iter().zip(all).all(|(found, exact)| (found.score - exact).abs() < 1e-4));
        }
    }
}

#[test]
fn a_phrase_is_a_unit_like_any_word() {
    let corpus = corpus();
    let mut units = Unit::words(&corpus);
    units.push(Unit { name: "lt arm", words: 2, positions: corpus.positions(corpus.id("lt").unwrap()) });
    let space = Params::new().fit_units(&corpus, &units).unwrap();
    assert_eq!(space.nearest("lt arm", Method::RiPlusRp, 1).unwrap()[0].unit, "shoulder");

    let views = [(Window::new(1, 0), Weighting::Ppmi), (Window::new(0, 1), Weighting::Root)];
    let profiles = Profiles::fit(&corpus, &units, &views, 1000).unwrap();
    let probe = profiles.probe(space.row("lt arm").unwrap());
    let cosines = |unit| [0, 1].map(|view| (probe.cosine(space.row(unit).unwrap(), view) * 100.0).round());
    assert_eq!([cosines("shoulder"), cosines("lt"), cosines("fever")], [[100.0, 100.0], [100.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn topics_join_words_that_share_documents() {
    let space = Lsa::new().dimension(3).fit(&corpus(), |word| !word.starts_with('w') || word == "wheeze").unwrap();
    let mut nearest: Vec<_> = space.nearest("inhaler", Method::Only(Algorithm::Lsa), 2).unwrap();
    nearest.sort_by_key(|neighbour| neighbour.unit);
    assert_eq!([nearest[0].unit, nearest[1].unit], ["cough", "wheeze"]);
    let nothing = Corpus::from_texts(&[""], 1).unwrap();
    assert!(Lsa::new().fit(&nothing, |_| true).unwrap().units().is_empty());
}

#[test]
fn threads_change_no_byte() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let space = Params::new().weighting(Weighting::Ppmi).fit(&corpus()).unwrap();
            (bytes(&space), bytes(&Lsa::new().fit(&corpus(), |_| true).unwrap()))
        })
    };
    assert!(on(1) == on(3));
}
