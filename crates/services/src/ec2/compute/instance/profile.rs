//! An instance's IAM profile, which is an association of its own.

use engine::{Call, Context, Definition, JsonExt, Result, call, minutes};
use serde_json::json;

use crate::ec2::filtered;

pub fn declare(instance: Definition) -> Definition {
    instance
        .member("iam_instance_profile", "IamInstanceProfile.Name")
        .derive("iam_instance_profile", |cx| {
            cx.found.text("IamInstanceProfile.Arn").rsplit('/').next().into()
        })
        .update_with(&["iam_instance_profile"], associate)
}

async fn associate(mut cx: Context) -> Result<()> {
    cx.look().await?;
    let current = current_association(&cx).await?;
    let name = cx.text("iam_instance_profile");
    let (is_wanted, profile) = (!name.is_empty(), json!({"Name": name}));

    if let Some(id) = current {
        // Only a running instance can swap its profile in one step.
        if is_wanted && cx.found.text("State.Name") == "running" {
            let replace = changing("ReplaceIamInstanceProfileAssociation");
            let input = json!({"AssociationId": id, "IamInstanceProfile": profile});
            return cx.send(&replace, input).await.map(drop);
        }
        cx.send(&changing("DisassociateIamInstanceProfile"), json!({"AssociationId": id})).await?;
    }
    if is_wanted {
        let input = json!({"InstanceId": cx.id(), "IamInstanceProfile": profile});
        cx.send(&changing("AssociateIamInstanceProfile"), input).await?;
    }
    Ok(())
}

/// An association takes a moment to come and to go, and no other change is taken meanwhile.
fn changing(operation: &'static str) -> Call {
    call(operation)
        .retry_on("IncorrectState", minutes(2))
        .repeat_gives("IncorrectState")
        .repeat_gives("InvalidAssociationID.NotFound")
}

async fn current_association(cx: &Context) -> Result<Option<String>> {
    let input = filtered(&[("instance-id", cx.id())]);
    let reply = cx.call("DescribeIamInstanceProfileAssociations", input).await?;
    let current = reply.all("IamInstanceProfileAssociations").into_iter().find(|association| {
        association["InstanceId"] == cx.id() && !association.text("State").starts_with("disassociat")
    });
    Ok(current.map(|association| association.text("AssociationId").to_owned()))
}
