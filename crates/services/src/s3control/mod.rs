//! S3 Control: the settings of a whole account.

mod account_public_access_block;

use engine::{Entry, data, resource};

pub static TYPES: [Entry; 2] = [
    data(&["aws_s3_account_public_access_block"], account_public_access_block::lookup),
    resource(&["aws_s3_account_public_access_block"], account_public_access_block::define),
];
