#pragma once

#include "check/body.h"

/// In a model with processes, an input port with no handler that the code names is a field: the list of its unread
/// messages.
namespace devsc::check {

/// The port that the name would stand for here as a mailbox.
std::optional<std::uint32_t> find_mailbox(const Body& body, const std::string& name);
ExprId read_mailbox(const Body& body, std::uint32_t port, Span use);

/// Whether the place is one whole mailbox.
bool is_mailbox(const Body& body, ExprId place);
/// Whether it is that, a part of one, or an array of them.
bool is_within_mailbox(const Body& body, ExprId place);

} // namespace devsc::check
