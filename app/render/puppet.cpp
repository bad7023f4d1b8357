#include "app/render/puppet.h"

#include <array>

#include "app/render/ramp.h"
#include "authoring/assets/posing.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

SharedPicture decode_or_warn(const Model& model, int index, Warnings& warnings) {
  const Image& image = model.images[index];
  if (image.bytes.empty()) return nullptr;
  try {
    return std::make_shared<const Picture>(decode_picture(image.bytes));
  } catch (const Error& error) {
    warnings.push_back(fmt::format("{}: the texture {} is not drawn: {}", model.name,
                                   quote(image.name), error.what()));
    return nullptr;
  }
}

/// Grey for no weight; then blue, through green and yellow, to red for all of it.
Vec4 heat(float weight) {
  if (weight <= 0) return {0.3F, 0.3F, 0.33F, 1};
  constexpr std::array kRamp{Vec3(0.02F, 0.08F, 0.8F), Vec3(0, 0.55F, 0.6F),
                             Vec3(0.05F, 0.65F, 0.03F), Vec3(0.9F, 0.7F, 0),
                             Vec3(0.85F, 0.02F, 0.01F)};
  return {along_ramp(kRamp, weight), 1};
}

std::vector<Vec4> weight_colours(const Mesh& mesh, int joint) {
  std::vector<Vec4> colours(mesh.positions.size(), heat(mesh.node == joint ? 1 : 0));
  if (!mesh.skin) return colours;
  for (std::size_t vertex = 0; vertex < colours.size(); ++vertex) {
    float total = 0;
    for (const auto& [slot, weight] : mesh.skin->of_vertex(vertex)) {
      if (mesh.skin->joints[slot] == joint) total += weight;
    }
    colours[vertex] = heat(total);
  }
  return colours;
}

/// A mesh for this frame alone, with what the renderer's own linear skinning cannot do.
Mesh reshaped(const Mesh& mesh, std::span<const float> morph_weights, std::span<const Mat4> palette,
              const PuppetStyle& style) {
  PosedVertices morphed = morphed_vertices(mesh, morph_weights);
  Mesh copy;
  copy.topology = mesh.topology;
  copy.positions = std::move(morphed.positions);
  copy.normals = std::move(morphed.normals);
  copy.uvs = mesh.uvs;
  copy.colours =
      style.weights_of == kNoJoint ? mesh.colours : weight_colours(mesh, style.weights_of);
  copy.indices = mesh.indices;
  if (style.skinning == Skinning::kLinear || !mesh.skin) {
    copy.skin = mesh.skin;
    return copy;
  }
  std::vector<DualTransform> duals(palette.size());
  std::ranges::transform(palette, duals.begin(), to_dual_transform);
  skin_dual_quaternion(*mesh.skin, duals, {copy.positions, copy.normals}, copy.positions,
                       copy.normals);
  // The vertices are now in the world, where a mirroring palette has turned them inside out.
  if (glm::determinant(Mat3(palette[0])) < 0) std::ranges::reverse(copy.indices);
  return copy;
}

}  // namespace

Puppet::Puppet(Model model, Warnings& warnings)
    : model_(std::make_shared<const Model>(std::move(model))) {
  std::map<int, SharedPicture> textures;
  for (const Mesh& mesh : model_->meshes) {
    const Material material = mesh.material < 0 ? Material() : model_->materials[mesh.material];
    if (material.image >= 0 && !textures.contains(material.image)) {
      textures[material.image] = decode_or_warn(*model_, material.image, warnings);
    }
    paints_.push_back({material.colour, Layer::kSolid, textures[material.image], material.roughness,
                       material.metallic, material.alpha, material.alpha_cutoff,
                       material.double_sided});
  }
}

void Puppet::draw(Canvas& canvas, std::span<const Mat4> world, const PuppetStyle& style,
                  std::span<const std::vector<float>> morph_weights) const {
  std::vector<Mat4> palette;
  std::vector<float> weights;
  for (std::size_t index = 0; index < paints_.size(); ++index) {
    const Mesh& mesh = model_->meshes[index];
    if (mesh.indices.empty()) continue;
    palette.assign(mesh.skin ? mesh.skin->joints.size() : 1, world[mesh.node]);
    if (mesh.skin) skin_palette(*mesh.skin, world, palette);
    weights.resize(mesh.morphs.size());
    std::ranges::transform(mesh.morphs, weights.begin(), &MorphTarget::weight);
    if (!morph_weights.empty()) weights = morph_weights[index];

    const bool shows_weights = style.weights_of != kNoJoint;
    Paint paint = shows_weights ? Paint{.colour = Vec4(1), .double_sided = true} : paints_[index];
    if (paint.alpha == Alpha::kOpaque) paint.colour.a = 1;
    paint.colour *= style.tint;
    if (style.tint.a < 1) paint.layer = Layer::kGhost;

    const bool is_dual = mesh.skin && style.skinning == Skinning::kDualQuaternion;
    const bool is_morphed = std::ranges::any_of(weights, [](float weight) { return weight != 0; });
    SharedMesh drawn(model_, &mesh);
    if (is_dual || is_morphed || shows_weights) {
      drawn = std::make_shared<const Mesh>(reshaped(mesh, weights, palette, style));
    }
    if (is_dual) palette = {Mat4(1)};
    canvas.add(drawn, palette, paint);
  }
}

}  // namespace limber
