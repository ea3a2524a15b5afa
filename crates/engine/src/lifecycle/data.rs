//! Reads a data source or an ephemeral resource: finds exactly one object, then reads it as a resource would.

use std::sync::Arc;

use tfplugin::Value;

use super::{Outcome, finish, read};
use crate::home::Home;
use crate::{Context, Error, Implemented, JsonExt, Result, Session, wanted};

impl Session {
    pub async fn read_data(self: &Arc<Self>, ty: Implemented, config: &Value) -> Outcome {
        let planner = ty.planner();
        let config = planner.with_defaults(config);
        let home = Home::of_new(self, ty, &config);
        let timeout = planner.timeout("read", &config, &[]);
        let cx = Context::new(self, ty, config.clone(), &home.region, timeout);
        match search(cx.clone()).await {
            Ok(fresh) => finish(&cx, "read", planner.settle_read(&config, fresh), &Value::Null, Ok(())),
            Err(error) => finish(&cx, "read", Value::Null, &Value::Null, Err(error)),
        }
    }
}

async fn search(mut cx: Context) -> Result<Value> {
    let definition = cx.ty.definition;
    let Some(call) = &definition.read else { return read::attributes(&cx).await };
    // A data source that only looks a fact up, such as a region's name, may do so for any partition.
    Home::check_partition(&cx.session, cx.ty, &cx.object)?;
    let mut asking = cx.clone();
    asking.object = Arc::new(wanted::to_send(cx.ty.schema, &cx.object, &cx.object));
    let reply = asking.run(call).await?;
    let mut items = reply.all(call.at).into_iter().cloned().collect();
    if let Some(narrow) = definition.narrow {
        items = narrow(&cx, items)?;
    }
    cx.found = match (items.pop(), items.len()) {
        (Some(item), 0) => Arc::new(item),
        (Some(_), others) => {
            return Err(Error::Failed(format!("{} objects match. Narrow the search to one.", others + 1)));
        }
        (None, _) => {
            return Err(Error::Failed(format!("Nothing matches in {}. Widen the search.", cx.region)));
        }
    };
    read::attributes(&cx).await
}
