// libFuzzer's entry points. LIMBER_FUZZ names the target. If the first argument is a folder, it is
// the corpus, and the target's seeds are put there first.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"
#include "tests/fuzz/targets/targets.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
// NOLINTEND(readability-identifier-naming)

namespace limber::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestSeed = 1 << 14;
constexpr std::size_t kWord = sizeof(float);

constexpr std::array kEdges{"0",     "1",     "2",    "3",     "-1",         "-2",
                            "16",    "255",   "1e-7", "65536", "2147483647", "4294967296",
                            "1e-40", "-3e38", "1e19", "3e38",  "1e308",      "nan"};
constexpr std::array kEdgeFloats{0.F, -1.F, 1e-30F, 1e4F, 1e19F, 3e38F, HUGE_VALF, NAN};

const Target& target() {
  static const char* const name = std::getenv("LIMBER_FUZZ");
  static const Target& chosen = target_named(name == nullptr ? "" : name);
  return chosen;
}

void sow(const Path& corpus) {
  int count = 0;
  for (const std::string& seed : target().seeds()) {
    write_file(corpus / fmt::format("seed-{}", ++count), seed);
  }
  const char* const kept = std::getenv("LIMBER_SEEDS");
  if (kept == nullptr) return;
  for (const fs::directory_entry& file : fs::directory_iterator(kept)) {
    if (std::ranges::count(target().extensions, extension_of(file)) > 0 &&
        file.file_size() <= kLargestSeed) {
      fs::copy(file, corpus, fs::copy_options::skip_existing);
    }
  }
}

// Changes to single bytes mostly break the syntax. These change a whole number, word or line.
class Editor {
 public:
  Editor(std::string text, unsigned seed) : text_(std::move(text)), random_(seed) {}

  std::string edited_in_place() && {
    // The numbers that give a file its shape are few, and lie mostly at its ends.
    const std::size_t words = text_.size() / kWord;
    const std::size_t from_end = below(std::min<std::size_t>(words, 256U << below(10)));
    const std::size_t at = kWord * (below(2) == 0 ? from_end : words - 1 - from_end);
    if (below(3) == 0) {
      put_float(at, false);
    } else {
      LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(&text_[at]), kWord, kWord);
    }
    return std::move(text_);
  }

  std::string edited() && {
    constexpr std::string_view kDigits = "0123456789.-";
    constexpr std::string_view kLetters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    switch (below(6)) {
      case 0:
      case 1:
        replace(run_of(kDigits), kEdges[below(kEdges.size())]);
        break;
      case 2:
        replace(run_of(kLetters), std::string(run_of(kLetters)));
        break;
      case 3:
        replace(line(), "");
        break;
      case 4:
        replace(line().substr(0, 0), std::string(line()));
        break;
      default:
        // OSC is big-endian, and the files are not.
        put_float(below(text_.size()) / kWord * kWord, below(2) == 0);
    }
    return std::move(text_);
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  std::string_view run_of(std::string_view letters) {
    const std::size_t within = text_.find_first_of(letters, below(text_.size()));
    const std::size_t start = text_.find_last_not_of(letters, within) + 1;
    return std::string_view(text_).substr(start, text_.find_first_not_of(letters, start) - start);
  }

  std::string_view line() {
    const std::size_t start = text_.rfind('\n', below(text_.size())) + 1;
    return std::string_view(text_).substr(start, text_.find('\n', start) - start + 1);
  }

  void replace(std::string_view part, std::string_view with) {
    text_.replace(part.data() - text_.data(), part.size(), with);
  }

  void put_float(std::size_t at, bool is_big_endian) {
    const float value = kEdgeFloats[below(kEdgeFloats.size())];
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
    if (is_big_endian) std::ranges::reverse(bytes);
    text_.replace(at, kWord, bytes);
  }

  std::string text_;
  std::minstd_rand random_;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  if (*count > 1 && fs::is_directory((*arguments)[1])) sow((*arguments)[1]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Target& chosen = target();
  try {
    chosen.use({reinterpret_cast<const char*>(data), size});
  } catch (const Error&) {
    // A refusal is a right answer.
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  char* const text = reinterpret_cast<char*>(data);
  if (size >= kWord && target().keeps_size) {
    return Editor({text, size}, seed).edited_in_place().copy(text, most);
  }
  if (size == 0 || seed % 2 == 0) return LLVMFuzzerMutate(data, size, most);
  return Editor({text, size}, seed).edited().copy(text, most);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace limber::fuzz
