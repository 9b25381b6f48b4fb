//! The embedded list is well formed.

use datasets::{CommercialUse, Content, Dataset};

#[test]
fn every_data_set_is_pinned_and_credited() {
    let is_hex = |text: &str, len| text.len() == len && text.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'));
    for dataset in Dataset::all() {
        let name = &dataset.name;
        assert!(std::ptr::eq(Dataset::named(name).unwrap(), dataset), "{name} is listed twice");
        assert!(is_hex(&dataset.commit, 40) && !dataset.credit.is_empty(), "{name}");
        assert_eq!(dataset.licence.contains("-NC"), dataset.commercial_use == CommercialUse::Forbidden, "{name}");
        match &dataset.content {
            Content::Files(checksums) => assert!(checksums.values().all(|sha256| is_hex(sha256, 64)), "{name}"),
            Content::Tree { sha256, .. } => assert!(is_hex(sha256, 64), "{name}"),
        }
    }
}

#[test]
fn only_four_training_files_lack_a_checksum() {
    let unchecked: Vec<_> = Dataset::all().iter().flat_map(|dataset| dataset.unchecked.clone()).collect();
    assert_eq!(unchecked, ["pl_pdb", "pl_lfg", "sv_talbanken", "sv_lines"].map(|t| format!("{t}-ud-train.conllu")));
}

#[test]
fn an_unknown_name_gets_the_choices() {
    let message = Dataset::named("ewt").unwrap_err().to_string();
    assert!(message.starts_with("there is no data set `ewt`; choose from vaers, trials,"), "{message}");
}
