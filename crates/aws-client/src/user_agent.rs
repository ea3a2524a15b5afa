//! Products that the calls of one piece of work add to the client's user agent.

use std::sync::Arc;

tokio::task_local! {
    static ADDED: Arc<str>;
}

/// Runs `work`, whose calls name `products` too. A control character in one becomes a space.
pub fn adding<Work: Future>(
    products: &[String],
    work: Work,
) -> impl Future<Output = Work::Output> + use<Work> {
    let added: String = products.iter().flat_map(|product| [" ", product]).collect();
    ADDED.scope(added.replace(char::is_control, " ").into(), work)
}

/// For work that will be spawned, which would otherwise lose what its parent added.
pub fn inheriting<Work: Future>(work: Work) -> impl Future<Output = Work::Output> {
    ADDED.scope(ADDED.try_get().unwrap_or_default(), work)
}

pub(crate) fn whole(of_client: &str) -> String {
    format!("{of_client}{}", ADDED.try_get().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn products_stay_with_their_work() {
        let spawning = async { tokio::spawn(inheriting(async { whole("ours") })).await.unwrap() };
        let products = ["a/1", "b\n(c)"].map(str::to_owned);
        let agents = tokio::join!(adding(&products, spawning), async { whole("ours") });
        assert_eq!(agents, ("ours a/1 b (c)".to_owned(), "ours".to_owned()));
    }
}
