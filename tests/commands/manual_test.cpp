// Holds the README, the pages under docs/ and each --help to what the program really does.

#include <fmt/ranges.h>

#include <map>
#include <set>
#include <sstream>

#include "authoring/formats/text/words.h"
#include "tests/commands/program.h"
#include "tests/commands/receivers.h"
#include "tests/commands/stand_ins.h"

namespace limber::test {
namespace {

using Words = std::vector<std::string>;

Words split(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// Up to a comment.
Words words_of(const std::string& line) {
  Words words = split(line.substr(0, line.find(" #")), ' ');
  std::erase(words, "");
  return words;
}

bool has(const Words& words, std::string_view word) { return std::ranges::count(words, word) > 0; }

bool is_command(const Words& words) {
  return words.size() > 1 && to_path(words[0]).stem() == "limber";
}

struct Page {
  Path path;
  std::vector<Words> commands{};
  /// A TOML or CSV block is a file, which its first line names in a comment.
  std::map<std::string, std::string> files{};
  Words prose{};
};

Page read_page(const Path& path) {
  Page page{path};
  std::optional<std::string> language;
  std::string file;
  for (const std::string& line : split(read_text(path), '\n')) {
    if (line.starts_with("```")) {
      language = language ? std::nullopt : std::optional(line.substr(3));
      file.clear();
    } else if (language == "toml" || language == "csv") {
      if (file.empty()) {
        file = line.substr(2);
        EXPECT_EQ(extension_of(file), "." + *language) << path << ": name the file of " << line;
      }
      page.files[file] += line + '\n';
    } else if (!language && !line.starts_with("    ")) {
      page.prose.push_back(line);
    } else if (const Words words = words_of(line); is_command(words)) {
      page.commands.emplace_back(words.begin() + 1, words.end());
    }
  }
  return page;
}

std::vector<Page> read_manual() {
  const Path root = fixture("../..").lexically_normal();
  std::vector<Page> pages{read_page(root / "README.md"), read_page(root / "CHANGELOG.md")};
  for (const auto& entry : std::filesystem::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(read_page(entry));
  }
  return pages;
}

// Each command's name, and its help.
std::map<std::string, std::string> read_helps() {
  std::map<std::string, std::string> helps;
  const std::string all = run_limber({"--help"}).out;
  for (const std::string& line : split(all.substr(all.find("Subcommands:")), '\n')) {
    if (!line.starts_with("  ")) continue;
    const std::string name = words_of(line).at(0);
    helps[name] = run_limber({name, "--help"}).out;
  }
  return helps;
}

class Desk {
 public:
  explicit Desk(const std::vector<Page>& pages) {
    write_stand_ins(files_.folder());
    for (const Page& page : pages) {
      for (const auto& [name, text] : page.files) {
        EXPECT_FALSE(exists(files_ / name)) << page.path << ": " << name << " is shown twice";
        files_.write(name, text);
      }
    }
  }

  /// Runs a page's commands in order, in a folder of their own.
  void follow(const Page& page) {
    const Scratch folder;
    copy(files_.folder(), folder.folder(), std::filesystem::copy_options::recursive);
    for (const Words& shown : page.commands) {
      if (!has_run_.insert(shown).second && !has(shown, "-o")) continue;
      SCOPED_TRACE(fmt::format("{}: limber {}", to_text(page.path), fmt::join(shown, " ")));
      const Outcome outcome =
          Running(shortened(on_own_ports(shown)),
                  {"env", "-C", folder.folder(), "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"})
              .finish();
      const bool needs_kinect = has(shown, "kinect");
      EXPECT_EQ(outcome.status, needs_kinect ? 1 : 0) << outcome.err;
      EXPECT_TRUE(!needs_kinect || mentions(outcome.err, {"only on Windows"})) << outcome.err;
    }
  }

 private:
  // The usual ports may belong to a tracker or a VTuber program that is running.
  [[nodiscard]] Words on_own_ports(Words words) const {
    for (std::size_t at = 1; at < words.size(); ++at) {
      if (words[at - 1] == "--vmc" || words[at - 1] == "--osc") {
        EXPECT_NO_THROW(parse_endpoint(words[at], 1));
        words[at] = receivers_.address();
      } else if (words[at] == "vmc" || words[at] == "osc") {
        words[at] += ":" + to_text(UdpSocket(Endpoint()).local());
      }
    }
    return words;
  }

  [[nodiscard]] Words shortened(Words words) const {
    const auto add = [&](const std::string& option, const std::string& value) {
      const auto help = helps_.find(words[0]);
      if (help == helps_.end() || !mentions(help->second, {"  " + option + " "})) return;
      if (!has(words, option)) words.insert(words.end(), {option, value});
    };
    add("--size", "64x48");
    add("--seconds", "0.1");
    add("--minutes", "0.02");
    if (has(words, "--json")) add("--apples", "1");
    return words;
  }

  Scratch files_;
  Receivers receivers_;
  std::map<std::string, std::string> helps_ = read_helps();
  std::set<Words> has_run_;
};

TEST(Manual, EveryCommandThatItShowsWorks) {
  std::vector<Page> pages = read_manual();
  for (const auto& [name, help] : read_helps()) {
    const Words example = words_of(split(help, '\n').back());
    ASSERT_TRUE(is_command(example) && example[1] == name) << name << " has no example";
    pages.push_back({name + " --help", {{example.begin() + 1, example.end()}}});
  }
  Desk desk(pages);
  std::size_t commands = 0;
  for (const Page& page : pages) {
    desk.follow(page);
    commands += page.commands.size();
    for (const auto& file : page.files) {
      EXPECT_TRUE(std::ranges::any_of(page.commands,
                                      [&](const Words& words) { return has(words, file.first); }))
          << page.path << ": no command uses " << file.first;
    }
  }
  EXPECT_GT(commands, 60);
}

// What stands between backticks.
std::vector<Words> quoted_in(const Page& page) {
  const Words parts = split(fmt::format("{}", fmt::join(page.prose, " ")), '`');
  std::vector<Words> quoted;
  for (std::size_t at = 1; at < parts.size(); at += 2) quoted.push_back(words_of(parts[at]));
  return quoted;
}

TEST(Manual, EveryOptionThatItNamesExists) {
  std::map<std::string, std::string> helps = read_helps();
  std::string all = run_limber({"--help"}).out;
  for (const auto& help : helps) all += help.second;
  for (const Page& page : read_manual()) {
    for (const Words& words : quoted_in(page)) {
      const bool names_command = is_command(words) && !words[1].starts_with('-');
      if (!is_command(words) && !words.at(0).starts_with("--")) continue;
      const std::string& help = names_command ? helps[words[1]] : all;
      EXPECT_FALSE(help.empty()) << page.path << ": " << words[1];
      for (const std::string& word : words) {
        EXPECT_TRUE(!word.starts_with("--") || help.find(word + " ") != help.npos)
            << page.path << ": " << word;
      }
    }
  }
}

bool has_heading(const Path& path, const std::string& anchor) {
  return std::ranges::any_of(read_page(path).prose, [&](const std::string& line) {
    if (!line.starts_with('#')) return false;
    std::string slug = lower_case(line.substr(line.find(' ') + 1));
    std::ranges::replace(slug, ' ', '-');
    std::erase_if(slug, [](unsigned char c) { return !std::isalnum(c) && c != '-' && c != '_'; });
    return slug == anchor;
  });
}

// An archive's manual has only these folders, and the files beside the README.
bool is_in_archives(const Path& target, const Path& root) {
  return std::ranges::any_of(Words{".", "docs", "examples"}, [&](const std::string& folder) {
    return equivalent(target.parent_path(), root / folder);
  });
}

TEST(Manual, EveryLinkLeadsSomewhereAndTheReadmeListsEveryPage) {
  const std::vector<Page> pages = read_manual();
  std::set<Path> listed{pages[0].path};
  for (const Page& page : pages) {
    for (const std::string& line : page.prose) {
      for (std::size_t at = 0; (at = line.find("](", at)) != line.npos;) {
        at += 2;
        const Words link = split(line.substr(at, line.find(')', at) - at), '#');
        if (link.at(0).starts_with("https://")) continue;
        const Path target = link[0].empty() ? page.path : page.path.parent_path() / link[0];
        EXPECT_TRUE(exists(target) && (link.size() == 1 || has_heading(target, link[1])))
            << page.path << ": " << line;
        EXPECT_TRUE(is_in_archives(target, pages[0].path.parent_path()))
            << page.path << ": " << line;
        if (page.path == pages[0].path && line.starts_with('|')) listed.insert(target);
      }
    }
  }
  for (const Page& page : pages) EXPECT_TRUE(listed.contains(page.path)) << page.path;
}

}  // namespace
}  // namespace limber::test
