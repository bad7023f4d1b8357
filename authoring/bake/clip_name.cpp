#include "authoring/bake/clip_name.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/core/math.h"

namespace limber {
namespace {

// Each list is of whole words between spaces.
constexpr std::string_view kIdleWords = " idle idling stand standing breathing ";
constexpr std::string_view kGaitWords =
    " walk walking run running jog jogging sprint sprinting strafe strafing sidestep backpedal"
    " trot canter gallop move moving ";
constexpr std::string_view kTurnWords = " turn turning pivot rotate ";
constexpr std::string_view kStartWords = " start starting ";
constexpr std::string_view kStopWords = " stop stopping ";
constexpr std::string_view kNeutralWords =
    " left right forward forwards fwd back backward backwards bwd side lt rt fl fr bl br nw ne sw"
    " se slow fast normal default standard neutral unarmed loop cycle in place inplace ip rm root"
    " motion to anim animation layer take degrees locomotion mixamo com armature bvh fbx glb gltf "
    "dae"
    " vrm vrma ";
constexpr std::string_view kActionWords =
    " air attack block cast climb climbing crawl crawling dance dancing dash dead death die dive"
    " dodge drive driving dying fall falling fire firing flip fly flying glide hang hanging hit hop"
    " jump jumping kick kneel kneeling ladder land landing lay levitate lie lying mount pose prone"
    " punch reload reloading roll shoot shooting sit sitting sleep sleeping slide swim swimming"
    " throw vault wall ";

bool contains_word(std::string_view list, const std::string& word) {
  return list.find(" " + word + " ") != std::string_view::npos;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; }

// Splits at punctuation, at camel case, and between letters and digits.
std::vector<std::string> split_words(std::string_view name) {
  // Before an @ stands the character's name.
  name.remove_prefix(name.find_last_of("/\\@") + 1);
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : name) {
    const bool continues = is_digit(c) ? is_digit(previous)
                                       : is_upper(previous) || (is_lower(previous) && is_lower(c));
    previous = c;
    if (!is_digit(c) && !is_upper(c) && !is_lower(c)) continue;
    if (!continues) words.emplace_back();
    words.back() += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return words;
}

// In "file.glb (clip)" the file names the character, unless the clip has an exporter's default
// name.
std::vector<std::string> list_words(std::string_view name) {
  const std::size_t start = name.find(" (", name.rfind('.', name.rfind(" (")));
  if (start == std::string_view::npos || !name.ends_with(')')) return split_words(name);
  std::vector<std::string> words = split_words(name.substr(start));
  const bool is_default = std::ranges::all_of(words, [](const std::string& word) {
    return is_digit(word[0]) || contains_word(kNeutralWords, word);
  });
  return is_default ? split_words(name) : words;
}

void add_word(const std::string& word, bool is_shared, ClipName& name) {
  if (is_shared && !contains_word(kGaitWords, word)) return;
  for (const int degrees : {45, 90, 135, 180}) {
    if (word == std::to_string(degrees))
      name.turn_angle = glm::radians(static_cast<float>(degrees));
  }
  if (word.size() == 1 || is_digit(word[0])) return;
  name.words.push_back(word);
  for (const auto& [list, flag] : {std::pair{kIdleWords, &name.is_idle},
                                   {kGaitWords, &name.is_gait},
                                   {kTurnWords, &name.is_turn},
                                   {kStartWords, &name.is_start},
                                   {kStopWords, &name.is_stop}}) {
    if (!contains_word(list, word)) continue;
    *flag = true;
    return;
  }
  if (contains_word(kNeutralWords, word)) return;
  ++name.style_word_count;
  if (name.action_word.empty() && contains_word(kActionWords, word)) name.action_word = word;
}

}  // namespace

std::vector<ClipName> parse_clip_names(std::span<const std::string> names) {
  std::map<std::string, std::size_t> name_counts;
  for (const std::string& name : names) {
    const std::vector<std::string> words = list_words(name);
    for (const std::string& word : std::set(words.begin(), words.end())) ++name_counts[word];
  }
  std::vector<ClipName> parsed(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    for (const std::string& word : list_words(names[index]))
      add_word(word, names.size() > 1 && name_counts[word] == names.size(), parsed[index]);
    // "Idle_To_Run" is no cycle. Its motion tells whether it is a start or a stop.
    ClipName& name = parsed[index];
    name.is_start = name.is_start || (name.is_gait && std::ranges::count(name.words, "to") > 0);
  }
  return parsed;
}

}  // namespace limber
