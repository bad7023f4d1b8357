#include "app/cli/command.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <map>
#include <type_traits>

#include "app/cli/console.h"
#include "app/cli/signals.h"
#include "authoring/formats/text/read_options.h"
#include "runtime/core/simd.h"

namespace limber {
namespace {

struct Definition {
  const char* summary;
  const char* example;
  void (*define)(Command&);
};

std::map<std::string, Definition>& definitions() {
  static std::map<std::string, Definition> all;
  return all;
}

template <class T>
CLI::Option* add_option(CLI::App& app, const std::string& names, T& value,
                        const std::string& help) {
  return app.add_option(names, value, help);
}

// Arguments are UTF-8, which Path's own constructor does not assume on Windows.
CLI::Option* add_option(CLI::App& app, const std::string& names, Path& path,
                        const std::string& help) {
  const auto keep = [&path](const std::string& text) { path = to_path(text); };
  return app.add_option_function<std::string>(names, keep, help)->type_name("FILE");
}

CLI::Option* add_option(CLI::App& app, const std::string& names, std::vector<Path>& paths,
                        const std::string& help) {
  const auto keep = [&paths](const std::vector<std::string>& texts) {
    paths.resize(texts.size());
    std::ranges::transform(texts, paths.begin(), to_path);
  };
  return app.add_option_function<std::vector<std::string>>(names, keep, help)->type_name("FILE");
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::range(double least, double most) {
  // CLI::Range lets "nan" through.
  option_->check([=](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= least && value <= most ? "" : fmt::format("must be from {} to {}", least, most);
  });
  return *this;
}

Option& Option::choices(const std::vector<std::string>& words) {
  option_->transform(CLI::IsMember(words, CLI::ignore_case));
  return *this;
}

template <class T>
Option Command::option(const std::string& names, T& value, const std::string& help) {
  CLI::Option* option = add_option(*app_, names, value, help);
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    option->capture_default_str();
  }
  // A repeated option takes one value each time, and so leaves positional arguments alone.
  if (names.starts_with('-')) {
    option->allow_extra_args(false);
  } else {
    option->type_name("");
  }
  return Option(option);
}

template Option Command::option(const std::string&, int&, const std::string&);
template Option Command::option(const std::string&, float&, const std::string&);
template Option Command::option(const std::string&, double&, const std::string&);
template Option Command::option(const std::string&, std::string&, const std::string&);
template Option Command::option(const std::string&, Path&, const std::string&);
template Option Command::option(const std::string&, std::vector<std::string>&, const std::string&);
template Option Command::option(const std::string&, std::vector<Path>&, const std::string&);
template Option Command::option(const std::string&, std::optional<int>&, const std::string&);
template Option Command::option(const std::string&, std::optional<double>&, const std::string&);

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void Command::add_read_options() {
  const auto set_encoding = [](const std::string& encoding) {
    ReadOptions options = get_read_options();
    options.encoding = encoding;
    try {
      set_read_options(std::move(options));
    } catch (const Error& error) {
      throw UsageError("--encoding: {}", error.what());
    }
  };
  app_->add_option_function<std::string>(
          "--encoding", set_encoding,
          "Encoding of text files that declare none, such as windows-1252; by default UTF-8")
      ->type_name("NAME");
  const auto set_texture_directories = [](const std::vector<std::string>& directories) {
    ReadOptions options = get_read_options();
    options.texture_directories.resize(directories.size());
    std::ranges::transform(directories, options.texture_directories.begin(), to_path);
    set_read_options(std::move(options));
  };
  app_->add_option_function<std::vector<std::string>>(
          "--texture-directory", set_texture_directories,
          "Also take a model's images from this directory")
      ->type_name("DIRECTORY")
      ->allow_extra_args(false);
}

void Command::run(std::function<void()> action) { app_->callback(std::move(action)); }

CommandEntry::CommandEntry(const char* name, const char* summary, const char* example,
                           void (*define)(Command&)) noexcept {
  definitions()[name] = {summary, example, define};
}

int run_command_line(int argc, char** argv, std::initializer_list<std::string_view> left_out) {
  reserve_standard_streams();
  install_signal_handlers();
  try {
    if (argc > 1 && std::ranges::find(left_out, argv[1]) != left_out.end()) {
      throw UsageError("this build of Limber has no `{}`; run it with the Linux build", argv[1]);
    }
    CLI::App app("Limber makes rigged characters move.", "limber");
    app.set_version_flag("--version", fmt::format("limber " LIMBER_VERSION "\nKernels: {}",
                                                  name_of(instruction_set())));
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // They would swallow paths that begin with a slash.
    for (const auto& [name, definition] : definitions()) {
      CLI::App* subcommand = app.add_subcommand(name, definition.summary);
      subcommand->footer(fmt::format("Example:\n  {}", definition.example));
      Command command(subcommand);
      definition.define(command);
    }
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app.exit(error);
      const std::vector<CLI::App*> chosen = app.get_subcommands();
      throw UsageError("{}; see `limber {}--help`", error.what(),
                       chosen.empty() ? "" : chosen[0]->get_name() + " ");
    }
    if (!flush_results()) return 1;
    if (!app.get_subcommands().empty()) return 0;
    std::fputs(app.help().c_str(), stderr);
    return 2;
  } catch (const UsageError& error) {
    print_error(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    print_error("there is not enough memory for this input");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return 1;
}

}  // namespace limber
