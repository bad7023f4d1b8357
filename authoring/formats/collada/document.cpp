#include "authoring/formats/collada/document.h"

#include <algorithm>
#include <array>
#include <utility>

#include "authoring/formats/text/urls.h"
#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

constexpr std::size_t kFreeWork = std::size_t{512} << 20;
constexpr std::size_t kWorkPerByte = 64;

/// The kinds of element that are looked up by id, and those that only hold such ones.
constexpr std::array<std::string_view, 10> kReferredTo{
    "source",     "sampler",  "animation", "node",  "geometry",
    "controller", "material", "effect",    "image", "visual_scene"};
constexpr std::array<std::string_view, 5> kHolders{"mesh", "skin", "morph", "profile_COMMON",
                                                   "technique"};

/// Visits what is below `top` in the file's order, and goes into each element for which `visit`
/// returns true. Elements nest to any depth, so it does not recurse.
template <class Visit>
void walk(Element top, Visit visit) {
  std::vector<Element> pending{top.first_child()};
  while (!pending.empty()) {
    const Element element = pending.back();
    if (element.empty()) {
      pending.pop_back();
      continue;
    }
    pending.back() = element.next_sibling();
    if (visit(element)) pending.push_back(element.first_child());
  }
}

bool is_among(std::span<const std::string_view> kinds, std::string_view kind) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

}  // namespace

std::string name_of(Element element) {
  for (const char* key : {"name", "id", "sid"}) {
    if (const std::string_view name = attribute(element, key); !name.empty()) {
      return std::string(name);
    }
  }
  return {};
}

Document::Document(std::string text, std::string name, Warnings& warnings)
    : text_(std::move(text)),
      name_(std::move(name)),
      warnings_(warnings),
      work_left_(kFreeWork + kWorkPerByte * text_.size()) {
  for (std::size_t at = 0; (at = text_.find('\n', at)) != text_.npos; ++at) {
    line_ends_.push_back(static_cast<std::uint32_t>(at));
  }
  const pugi::xml_parse_result result = xml_.load_buffer_inplace(
      text_.data(), text_.size(), pugi::parse_escapes | pugi::parse_cdata, pugi::encoding_utf8);
  if (!result) {
    throw Error("{}: is not well-formed XML ({}); it may be cut short, so copy or export it again",
                place_at(result.offset), lower_case(result.description()));
  }
  if (!is(root(), "COLLADA")) {
    fail(root(), "is XML that starts with {}, not with COLLADA", quote(root().name()));
  }
  index_ids();
}

void Document::index_ids() {
  walk(root(), [&](Element element) {
    const std::string_view kind = element.name();
    if (!is_among(kReferredTo, kind))
      return kind.starts_with("library_") || is_among(kHolders, kind);
    const KindAndId key(kind, attribute(element, "id"));
    if (!key.second.empty() && !by_id_.emplace(key, element).second) {
      repeated_ids_.emplace(std::pair(element.parent(), key), element);
    }
    return kind != "source" && kind != "sampler";
  });
}

/// Nearly every source holds its own array, so arrays are indexed only if one does not.
Element Document::find_array(const char* kind, Element accessor) {
  if (!std::exchange(has_indexed_arrays_, true)) {
    walk(root(), [&](Element element) {
      const KindAndId key(element.name(), attribute(element, "id"));
      if (key.first.ends_with("_array") && !key.second.empty()) by_id_.emplace(key, element);
      return true;
    });
  }
  return find(kind, attribute(accessor, "source"));
}

Element Document::find(std::string_view kind, std::string_view url, Element scope) const {
  const auto with_id = [&](std::string_view id) {
    const auto repeated = repeated_ids_.find({scope, {kind, id}});
    if (repeated != repeated_ids_.end()) return repeated->second;
    const auto found = by_id_.find({kind, id});
    return found == by_id_.end() ? Element() : found->second;
  };
  if (url.starts_with('#')) url.remove_prefix(1);
  const Element found = with_id(url);
  return !found.empty() ? found : with_id(percent_decoded(trim(url)));
}

std::string_view Document::text_of(Element element) {
  const Element first = element.first_child();
  if (!first.next_sibling()) return first.value();
  // Comments split a text.
  std::string& joined = joined_texts_.emplace_back();
  for (const Element piece : element.children()) joined.append(piece.value()).append(" ");
  spend(element, joined.size());
  return joined;
}

std::string Document::place_at(std::size_t offset) const {
  const auto line = std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1;
  return fmt::format("{}: line {}", name_, line);
}

std::string Document::place_of(Element element) const {
  return element.empty() ? name_ : place_at(element.offset_debug());
}

void Document::fail_on_work(Element element) const {
  fail(element,
       "instances, polygons or keys unfold to more than the limit of {} MB plus {} times the "
       "file's size; export less of the scene",
       kFreeWork >> 20, kWorkPerByte);
}

}  // namespace limber::collada
