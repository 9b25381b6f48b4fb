//! The tagger's file.
//!
//! | Part | Content |
//! | --- | --- |
//! | header | the tags, as [`Tag::to_bits`] gives them |
//! | `treebank.*`, `lexicon.*` | forms in lower case, lemmas, and each form's readings |
//! | `endings`, `listed`, `seen` | common endings, and those of each stem in the word lists and in the treebank |
//! | `guesser`, `chain` | hashed 16-bit weights |
//! | `transitions` | a 32-bit float for each pair of tags |
//! | `edits.*` | the edits that make lemmas, the known lemmas, and hashed 16-bit weights |

use modelfile::{Format, ReadError, Reader, Stored, Strings, Writer};
use serde::{Deserialize, Serialize};

use super::{
    Tagger,
    chain::Chain,
    dictionary::Dictionary,
    lemmatiser::Lemmatiser,
    next_identity,
    stems::{Endings, Stems},
    tagset::{MAX_TAGS, Tagset},
    weights,
};
use crate::Tag;

const FORMAT: Format = Format { kind: "tagger", version: 1 };

#[derive(Serialize, Deserialize)]
struct Header {
    tags: Vec<u32>,
}

impl Stored for Tagger {
    fn to_writer(&self) -> Writer<'_> {
        let tags = self.tagset.tags().iter().map(|tag| tag.to_bits()).collect();
        let mut writer = Writer::new(FORMAT, &Header { tags });
        self.treebank.write(&mut writer, "treebank");
        self.lexicon.write(&mut writer, "lexicon");
        self.endings.0.write(&mut writer, "endings");
        self.listed.write(&mut writer, "listed");
        self.seen.write(&mut writer, "seen");
        writer.array("guesser", &self.guesser);
        writer.array("chain", &self.chain.weights);
        writer.array("transitions", &self.chain.transitions);
        self.lemmatiser.write(&mut writer);
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        let Header { tags } = reader.header(FORMAT)?;
        ReadError::ensure((1..=MAX_TAGS).contains(&tags.len()), "tags")?;
        let transitions = reader.array_of("transitions", tags.len() * tags.len())?;
        Ok(Self {
            identity: next_identity(),
            tagset: Tagset::new(tags.into_iter().map(Tag::from_bits).collect()),
            treebank: Dictionary::read(reader, "treebank")?,
            lexicon: Dictionary::read(reader, "lexicon")?,
            endings: Endings(Strings::read(reader, "endings")?),
            listed: Stems::read(reader, "listed")?,
            seen: Stems::read(reader, "seen")?,
            guesser: weights::read(reader, "guesser")?,
            chain: Chain { weights: weights::read(reader, "chain")?, transitions },
            lemmatiser: Lemmatiser::read(reader)?,
        })
    }
}
