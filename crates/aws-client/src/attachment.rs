//! A file that travels as a blob in a JSON body, read piece by piece and never held whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use aws_lc_rs::digest;
use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use http::header::CONTENT_LENGTH;

use crate::wire::Request;

/// A multiple of three, so that the pieces' Base64 joins without padding.
const PIECE: u64 = 3 << 16;

tokio::task_local! {
    static ATTACHED: Attachment;
}

#[derive(Clone)]
pub struct Attachment {
    path: PathBuf,
    placeholder: String,
}

/// A request's whole body, which it holds as an extension.
#[derive(Clone)]
pub(crate) struct Spliced {
    before: Bytes,
    path: PathBuf,
    after: Bytes,
    length: u64,
    pub sha256: String,
}

impl Attachment {
    pub fn new(path: &Path) -> Self {
        // Random, so that no text of a user's can pass for it.
        Self { path: path.to_owned(), placeholder: uuid::Uuid::new_v4().simple().to_string() }
    }

    /// The value to give the blob in a call's input. It is valid Base64.
    pub fn placeholder(&self) -> &str {
        &self.placeholder
    }

    /// Runs `work`, whose calls carry the file where they have its placeholder.
    pub fn carried_by<Work: Future>(self, work: Work) -> impl Future<Output = Work::Output> {
        ATTACHED.scope(self, work)
    }
}

/// Reads the file once, to sign it. If it then changes, AWS refuses the signature.
pub(crate) fn splice(request: &mut Request) -> Result<(), String> {
    let Ok(Attachment { path, placeholder }) = ATTACHED.try_get() else { return Ok(()) };
    let body = request.body();
    let Some(start) = str::from_utf8(body).ok().and_then(|body| body.find(&placeholder)) else {
        return Ok(());
    };
    let (before, after) = (body.slice(..start), body.slice(start + placeholder.len()..));
    let mut spliced = Spliced { before, path, after, length: 0, sha256: String::new() };
    let mut hash = digest::Context::new(&digest::SHA256);
    for chunk in spliced.chunks() {
        let chunk = chunk.map_err(|error| format!("cannot read {}: {error}", spliced.path.display()))?;
        hash.update(&chunk);
        spliced.length += chunk.len() as u64;
    }
    spliced.sha256 = hex::encode(hash.finish());
    request.headers_mut().insert(CONTENT_LENGTH, spliced.length.into());
    request.extensions_mut().insert(spliced);
    Ok(())
}

pub(crate) fn body_length(request: &Request) -> u64 {
    request.extensions().get::<Spliced>().map_or(request.body().len() as u64, |spliced| spliced.length)
}

impl Spliced {
    /// Whoever takes them must stop at the first error.
    pub fn chunks(&self) -> impl Iterator<Item = io::Result<Bytes>> + Send + use<> {
        let mut file = File::open(&self.path);
        let pieces = std::iter::from_fn(move || match &mut file {
            Ok(file) => next_piece(file).transpose(),
            Err(error) => Some(Err(error.kind().into())),
        });
        [Ok(self.before.clone())].into_iter().chain(pieces).chain([Ok(self.after.clone())])
    }
}

fn next_piece(file: &mut File) -> io::Result<Option<Bytes>> {
    let mut piece = Vec::new();
    file.take(PIECE).read_to_end(&mut piece)?;
    Ok((!piece.is_empty()).then(|| BASE64_STANDARD.encode(piece).into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn spliced(path: &Path) -> Result<Request, String> {
        let attachment = Attachment::new(path);
        let mut request = Request::new(format!(r#"{{"ZipFile":"{}"}}"#, attachment.placeholder()).into());
        attachment.carried_by(async { splice(&mut request) }).await.map(|()| request)
    }

    #[tokio::test]
    async fn the_body_equals_one_that_is_built_whole() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for length in [0, 1, 2, PIECE - 1, PIECE, 2 * PIECE + 1] {
            let content: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            std::fs::write(&file, &content).unwrap();
            let request = spliced(file.path()).await.unwrap();
            let spliced = request.extensions().get::<Spliced>().unwrap();

            let whole = format!(r#"{{"ZipFile":"{}"}}"#, BASE64_STANDARD.encode(content));
            assert_eq!(spliced.chunks().flat_map(Result::unwrap).collect::<Vec<u8>>(), whole.as_bytes());
            assert_eq!(spliced.sha256, hex::encode(digest::digest(&digest::SHA256, whole.as_bytes())));
            assert_eq!(request.headers()[CONTENT_LENGTH], whole.len().to_string());
        }
    }

    #[tokio::test]
    async fn a_missing_file_is_named() {
        assert!(spliced(Path::new("absent.zip")).await.unwrap_err().starts_with("cannot read absent.zip"));
    }
}
