#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/disparity/pictures.h"
#include "runtime/sight/stereo_matcher.h"

namespace limber {
namespace {

// Shares of the pixels that are trusted.
constexpr double kDoubtful = 0.1;
constexpr double kBlind = 0.01;

struct Options {
  Path left;
  Path right;
  int disparities = 64;
  Path output;
  Path picture;
  bool trusted_only = false;
  bool json = false;
};

void check_outputs(const Options& options) {
  if (options.output.empty() && options.picture.empty() && !options.json) {
    throw UsageError("say what to write: -o MAP.png, --picture DEPTH.png or --json");
  }
  for (const Path& file : {options.output, options.picture}) {
    if (!file.empty()) check_output_as(file, {".png"}, std::array{options.left, options.right});
  }
  check_distinct({options.output, options.picture});
}

double trusted_share(const DisparityMap& map) {
  const auto trusted = [](std::uint8_t confidence) { return confidence >= DisparityMap::kTrusted; };
  return static_cast<double>(std::ranges::count_if(map.confidence, trusted)) /
         static_cast<double>(map.confidence.size());
}

void stereo(const Options& options) {
  check_outputs(options);
  const Picture left = read_picture(options.left);
  const Picture right = read_picture(options.right);
  if (left.size != right.size) {
    throw Error("{} is {} by {} pixels and {} is {} by {}; both images must be of the same size",
                to_text(options.left), left.size.width, left.size.height, to_text(options.right),
                right.size.width, right.size.height);
  }

  StereoMatcher matcher(left.size.width, left.size.height, options.disparities);
  const auto start = std::chrono::steady_clock::now();
  matcher.match(view_of(left), view_of(right));
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const DisparityMap& map = matcher.map();
  const double trusted = trusted_share(map);
  if (trusted < kDoubtful) {
    print_warnings({fmt::format(
        "only {:.1f} % of the pixels could be measured; check that the images have texture and are "
        "rectified, that the left one comes first, and that --disparities is large enough",
        100 * trusted)});
  }
  const Guesses guesses =
      options.trusted_only || trusted < kBlind ? Guesses::kDropped : Guesses::kKept;
  const auto save = [](const Path& file, const std::string& bytes) {
    write_file(file, bytes);
    print_status(fmt::format("Wrote {}", to_text(file)));
  };
  if (!options.output.empty()) save(options.output, encode_disparities(map, guesses));
  if (!options.picture.empty()) {
    save(options.picture, encode_png(colour_disparities(map, options.disparities, guesses)));
  }
  if (options.json) {
    print_json({{"milliseconds", time.count()},
                {"width", map.width},
                {"height", map.height},
                {"disparities", options.disparities},
                {"trusted_percent", 100 * trusted}});
  }
}

void define(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("LEFT", options->left, "The left eye's rectified image").required();
  command.option("RIGHT", options->right, "The right eye's, of the same size").required();
  command
      .option("--disparities", options->disparities, "Search shifts of less than this many pixels")
      .range(1, StereoMatcher::kMostDisparities);
  command.option("-o,--output", options->output, "A 16-bit PNG: disparity x 256, 0 for unknown");
  command.option("--picture", options->picture, "A coloured PNG: red is near, blue is far");
  command.flag("--trusted-only", options->trusted_only,
               "Write what could not be measured as unknown, not as a guess");
  command.flag("--json", options->json, "Print one JSON object");
  command.run([options] { stereo(*options); });
}

const CommandEntry kEntry("stereo", "Find the disparity of each pixel in two rectified images",
                          "limber stereo left.png right.png --disparities 64 -o map.png", define);

}  // namespace
}  // namespace limber
