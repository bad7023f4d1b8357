#include "authoring/formats/collada/scene.h"

#include <set>

#include "authoring/assets/cleanup.h"
#include "authoring/assets/posing.h"
#include "authoring/formats/text/urls.h"
#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

constexpr std::size_t kWorkPerElement = 256;

std::string loosened(std::string_view text) {
  std::string loose = percent_decoded(trim(text));
  std::ranges::replace_if(loose, is_space, '_');
  return loose;
}

float read_unit(const Document& document, Element asset) {
  const Element unit = asset.child("unit");
  std::string text(attribute(unit, "meter"));
  if (text.empty()) return 1;
  std::ranges::replace(text, ',', '.');
  const double metres = parse_number(text).value_or(0);
  if (metres < 1e-12 || metres > 1e12) {
    document.fail(unit, "the unit is {} metres; give a positive number, such as 0.01", quote(text));
  }
  return static_cast<float>(metres);
}

Quat read_upright(Document& document, Element asset) {
  const Element element = asset.child("up_axis");
  const std::string axis = lower_case(trim(document.text_of(element)));
  if (axis == "z_up") return glm::angleAxis(-kPi / 2, kLeft);
  if (axis == "x_up") return glm::angleAxis(kPi / 2, kForward);
  if (!axis.empty() && axis != "y_up") {
    document.warn(element, "the up axis {} is unknown, so Y is taken as up", quote(axis));
  }
  return kNoRotation;
}

Element choose_visual_scene(Document& document) {
  const Element instance = document.root().child("scene").child("instance_visual_scene");
  if (const Element named = document.find("visual_scene", attribute(instance, "url"))) return named;
  const Element first = document.root().child("library_visual_scenes").child("visual_scene");
  if (!first.empty()) {
    document.warn(instance.empty() ? first : instance,
                  "the file does not name one of its scenes, so the first is used");
  }
  return first;
}

void warn_of_local_asset(Document& document, const Scene& scene, Element element) {
  const Element asset = element.child("asset");
  if ((!asset.child("unit").empty() && read_unit(document, asset) != scene.unit) ||
      (!asset.child("up_axis").empty() && read_upright(document, asset) != scene.upright)) {
    document.warn(asset, "the unit or up axis of {} differs from the file's, and is not applied",
                  quote(name_of(element)));
  }
}

/// Unfolds the node tree, with its instances, depth first and without recursion.
class TreeReader {
 public:
  TreeReader(Document& document, Scene& scene) : document_(document), scene_(scene) {}

  void read_below(Element top) {
    for (const Element child : top.children()) {
      visit(child);
      while (!path_.empty()) {
        const Element next = path_.back().next_child;
        if (next.empty()) {
          leave();
        } else {
          path_.back().next_child = next.next_sibling();
          visit(next);
        }
      }
    }
  }

  /// A library without a scene: a node for each geometry shows what is there.
  void read_geometries() {
    for (const Element library : document_.root().children("library_geometries")) {
      for (const Element geometry : library.children("geometry")) {
        enter(geometry);
        leave();
      }
    }
  }

  std::vector<Joint> take_joints() { return std::move(joints_); }

 private:
  struct Open {
    std::size_t node;
    Element next_child;
  };

  void visit(Element element) {
    document_.spend(element, kWorkPerElement);
    if (is(element, "node")) return enter(element);
    if (!is(element, "instance_node")) return;
    const std::string_view url = attribute(element, "url");
    const Element node = document_.find("node", url);
    if (node.empty()) {
      document_.warn(element, "node {} is not in this file, so it is left out", quote(url));
    } else if (open_.contains(node)) {
      document_.fail(element, "node {} is instanced inside itself; break the cycle", quote(url));
    } else {
      enter(node);
    }
  }

  int add_joint(Element element, Joint joint, bool is_joint) {
    if (joints_.size() == Skeleton::kMostJoints) {
      document_.fail(element, "the limit is {} nodes, each instance counted; export fewer",
                     joints_.size());
    }
    if (!is_finite(joint.rest.position) || !is_finite(joint.rest.rotation) ||
        !is_finite(joint.rest.scale)) {
      document_.fail(element, "the transform of node {} is not finite", quote(joint.name));
    }
    document_.spend(element, 8 * (joint.name.size() + attribute(element, "id").size() +
                                  attribute(element, "sid").size()));
    joints_.push_back(std::move(joint));
    scene_.is_joint.push_back(is_joint);
    return static_cast<int>(joints_.size()) - 1;
  }

  void enter(Element element) {
    if (std::ssize(path_) == kDeepestNode) {
      document_.fail(element, "nodes are nested deeper than the limit of {}; flatten the tree",
                     kDeepestNode);
    }
    warn_of_local_asset(document_, scene_, element);
    Node node{element};
    for (const Element child : element.children()) {
      if (const std::optional<Step> step = read_step(document_, child)) node.steps.push_back(*step);
    }
    std::string name = name_of(element);
    if (name.empty()) name = fmt::format("node_{}", scene_.nodes.size());
    const bool is_joint = attribute(element, "type") == "JOINT";
    const int parent = path_.empty() ? kNoJoint : scene_.nodes[path_.back().node].joint;

    const Mat4 matrix = compose(node.steps);
    const bool shears = has_shear(matrix);
    const Quat unshear = shears ? unshearing_turn(matrix) : kNoRotation;
    const Transform rest = to_transform(Placement(scene_, parent == kNoJoint, unshear)(matrix));
    if (shears) {
      node.moved_joint = add_joint(element, {name + "_shear", parent, rest}, false);
      node.joint = add_joint(
          element, {name, node.moved_joint, {.rotation = glm::conjugate(unshear)}}, is_joint);
    } else {
      node.joint = node.moved_joint = add_joint(element, {name, parent, rest}, is_joint);
    }

    scene_.index.add(element, static_cast<int>(scene_.nodes.size()));
    path_.push_back({scene_.nodes.size(), element.first_child()});
    open_.insert(element);
    scene_.nodes.push_back(std::move(node));
  }

  void leave() {
    Node& node = scene_.nodes[path_.back().node];
    node.last_joint = static_cast<int>(joints_.size()) - 1;
    open_.erase(node.element);
    path_.pop_back();
  }

  Document& document_;
  Scene& scene_;
  std::vector<Joint> joints_;
  std::vector<Open> path_;
  std::set<Element> open_;
};

}  // namespace

void NodeIndex::add(Element element, int node) {
  constexpr std::array kAttributes{"id", "sid", "name"};
  for (std::size_t key = 0; key < kAttributes.size(); ++key) {
    const std::string_view text = attribute(element, kAttributes[key]);
    if (text.empty()) continue;
    exact_[key][text].push_back(node);
    if (std::ranges::any_of(text, [](char c) { return c == '%' || is_space(c); })) {
      loose_[key][loose_texts_.emplace_back(loosened(text))].push_back(node);
    }
  }
}

std::span<const int> NodeIndex::find(Key key, std::string_view text) const {
  const Table& exact = exact_[static_cast<std::size_t>(key)];
  if (const auto found = exact.find(text); found != exact.end()) return found->second;
  const std::string loose = loosened(text);
  for (const Table* table : {&loose_[static_cast<std::size_t>(key)], &exact}) {
    if (const auto found = table->find(loose); found != table->end()) return found->second;
  }
  return {};
}

Placement::Placement(const Scene& scene, bool is_root, const Quat& unshear) : unit_(scene.unit) {
  if (is_root && scene.upright != kNoRotation) {
    // A quarter turn's matrix is whole numbers, and rounding keeps it exact.
    Mat4& upright = before_.emplace(glm::mat4_cast(scene.upright));
    for (int axis = 0; axis < 3; ++axis) upright[axis] = glm::round(upright[axis]);
  }
  if (unshear != kNoRotation) after_ = glm::mat4_cast(unshear);
}

Mat4 Placement::operator()(Mat4 steps) const {
  steps[3] *= Vec4(Vec3(unit_), 1);
  if (before_) steps = *before_ * steps;
  return after_ ? steps * *after_ : steps;
}

Scene::Scene(Document& document)
    : unit(read_unit(document, document.root().child("asset"))),
      upright(read_upright(document, document.root().child("asset"))) {
  TreeReader tree(document, *this);
  const Element visual_scene = choose_visual_scene(document);
  warn_of_local_asset(document, *this, visual_scene);
  tree.read_below(visual_scene);
  if (nodes.empty()) {
    tree.read_geometries();
    if (nodes.empty()) {
      document.fail(document.root(), "holds no nodes and no geometry; export it with its skeleton");
    }
    document.warn(document.root(), "has no scene, so each geometry is placed at the origin");
  }
  skeleton = Skeleton(tree.take_joints());
  rest_world = world_matrices(skeleton, skeleton.rest_pose());
}

}  // namespace limber::collada
