//! Symbolic sets and lists, and the order in which a loop goes through their members.

mod listing;
mod lists;
mod membership;
mod order;

pub use listing::SetListing;
pub use lists::ListOperations;
pub use membership::SetMembership;
pub use order::DomainMembers;

use super::encoding::EncodingLayer;
use order::DomainOrder;

/// The parts of this layer.
pub struct CollectionLayer<'c> {
    pub membership: SetMembership<'c>,
    pub listing: SetListing<'c>,
    pub lists: ListOperations<'c>,
    pub order: DomainOrder<'c>,
}

impl<'c> CollectionLayer<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>) -> Self {
        let membership = SetMembership::new(encoding);
        Self {
            membership,
            listing: SetListing::new(encoding, membership),
            lists: ListOperations::new(encoding.values),
            order: DomainOrder::new(encoding),
        }
    }
}
