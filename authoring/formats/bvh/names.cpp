#include "authoring/formats/bvh/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "authoring/formats/text/encoding.h"
#include "authoring/formats/text/words.h"

namespace limber::bvh {
namespace {

/// The size of the brace, control character or line separator that `text` starts with, or 0.
std::size_t measure_reserved_prefix(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < ' ' || lead == 0x7F || lead == '{' || lead == '}') return 1;
  if (text >= "\u0080" && text < "\u00A0") return 2;
  return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}

std::string harmless(std::string_view name) {
  const bool is_valid = is_valid_utf8(name);
  std::string text;
  for (name = trim(name); !name.empty();) {
    const bool is_invalid_byte = !is_valid && static_cast<unsigned char>(name[0]) >= 0x80;
    const std::size_t reserved_size = is_invalid_byte ? 1 : measure_reserved_prefix(name);
    text += reserved_size > 0 ? '_' : name[0];
    name.remove_prefix(std::max<std::size_t>(reserved_size, 1));
  }
  return text.empty() ? "joint" : text;
}

}  // namespace

std::vector<std::string> writable_names(const Skeleton& skeleton) {
  std::vector<std::string> names;
  names.reserve(skeleton.size() + 1);
  for (const Joint& joint : skeleton.joints()) names.push_back(harmless(joint.name));
  names.emplace_back("Scene");

  std::map<std::string, int> uses;
  for (const std::string& name : names) uses[name] = 0;
  for (std::string& name : names) {
    int& count = uses[name];
    if (++count == 1) continue;
    while (uses.contains(fmt::format("{}_{}", name, count))) ++count;
    name = fmt::format("{}_{}", name, count);
  }
  return names;
}

}  // namespace limber::bvh
