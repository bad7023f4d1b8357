#include <array>
#include <memory>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "authoring/conversion/conversion.h"
#include "authoring/formats/bvh/bvh.h"

namespace limber {
namespace {

struct Options {
  Path file;
  Path output;
  ConversionSettings settings;
};

void convert(const Options& options) {
  const std::string extension = extension_of(options.output);
  check_output_as(options.output, {".glb", ".vrm", ".bvh"}, std::array{options.file});
  if (extension != ".bvh" && !options.settings.clip.empty()) {
    throw UsageError("--clip chooses the clip of a .bvh; a {} holds them all", extension);
  }
  if (options.settings.bvh_unit && !is_bvh_file(options.file)) {
    throw UsageError("--unit is for a BVH; {} declares its own", to_text(options.file));
  }

  Warnings warnings;
  const ConversionReport report =
      convert_file(options.file, options.output, options.settings, warnings);
  print_warnings(warnings);
  if (report.inferred_unit) {
    print_status(fmt::format("Inferred a unit of {} m from the legs; --unit overrides it",
                             *report.inferred_unit));
  }
  print_status(fmt::format("Wrote {}", to_text(options.output)));
}

void define(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("FILE", options->file, "A character or a motion, in any format that Limber reads")
      .required();
  command.option("-o,--output", options->output, "The .glb, .vrm or .bvh to write").required();
  command.option("--clip", options->settings.clip,
                 "The clip that a .bvh holds; by default the first");
  command
      .option("--unit", options->settings.bvh_unit,
              "Metres per unit of a BVH; by default inferred for a humanoid, else 0.01")
      .range(1e-6, 1e3);
  command.add_read_options();
  command.run([options] { convert(*options); });
}

const CommandEntry kEntry("convert", "Write a character as GLB or VRM, or one of its clips as BVH",
                          "limber convert hero.dae -o hero.glb", define);

}  // namespace
}  // namespace limber
