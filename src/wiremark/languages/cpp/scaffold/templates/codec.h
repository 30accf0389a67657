#pragma once

#include <string>

#include "plain.h"

// Any thread may call these. They throw a std::exception for what they cannot convert.
namespace plain {

// Each thread keeps its own buffers between calls.
std::string encode(const Root& record);
Root decode(const std::string& data);

// An unknown key or enum symbol is an error, as is a value that its field cannot hold.
Root from_json(const std::string& text);
std::string to_json(const Root& record);

}  // namespace plain
