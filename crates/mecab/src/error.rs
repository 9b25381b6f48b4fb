//! Why a dictionary could not be imported.

use std::{io, path::PathBuf};

const GET_ONE: &str = "run `pip install unidic-lite` and use the folder that \
    `python -c \"import unidic_lite; print(unidic_lite.DICDIR)\"` prints, or run `apt install mecab-ipadic-utf8` and \
    use /var/lib/mecab/dic/ipadic-utf8";

/// Why a dictionary could not be imported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum ImportError {
    #[error("{folder} is not a compiled MeCab dictionary: it has no {file}; {GET_ONE}")]
    NotCompiled { folder: PathBuf, file: &'static str },
    #[error("cannot read {path} ({error}); check its permissions, or install the dictionary again")]
    Io { path: PathBuf, error: io::Error },
    #[error("{path} is damaged, or was not compiled with the files beside it; install the dictionary again")]
    Damaged { path: PathBuf },
    #[error("{path} is encoded in {charset}, but only UTF-8 and EUC-JP can be read; {GET_ONE}")]
    Charset { path: PathBuf, charset: String },
    #[error("{folder} has the parts of speech of neither UniDic nor IPADIC; {GET_ONE}")]
    Family { folder: PathBuf },
}
