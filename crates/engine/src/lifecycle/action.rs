//! Invokes an action: makes its call, and follows the work to its end.

use std::sync::Arc;

use tfplugin::{ActionResponse, Value};

use super::finish;
use crate::home::Home;
use crate::{Context, Error, Implemented, Result, Session, minutes};

impl Session {
    pub async fn invoke(self: &Arc<Self>, ty: Implemented, config: &Value) -> ActionResponse {
        let region = match config.get("region").text() {
            "" => &self.settings.region,
            region => region,
        };
        let cx = Context::new(self, ty, config.clone(), region, minutes(20));
        let report = perform(cx.clone()).await;
        let ended = report.as_ref().map(drop).map_err(Error::clone);
        let diagnostics = finish(&cx, "invoke", Value::Null, &Value::Null, ended).diagnostics;
        ActionResponse { report: report.ok(), diagnostics }
    }
}

async fn perform(mut cx: Context) -> Result<String> {
    let definition = cx.ty.definition;
    let (Some(call), Some(follow_up)) = (&definition.create, &definition.follow_up) else {
        return Err(Error::failed("The action declares no call."));
    };
    Home::check_partition(&cx.session, cx.ty, &cx.object)?;
    cx.created = Arc::new(cx.run(call).await?);
    follow_up.run(cx).await
}
