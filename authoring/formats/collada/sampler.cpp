#include "authoring/formats/collada/sampler.h"

#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

const Source& needed_source(Document& document, Element sampler, const char* semantic) {
  const Element input = input_of(sampler, semantic);
  if (input.empty()) {
    document.fail(sampler, "the sampler has no {} input; export the file again", semantic);
  }
  return document.source(input);
}

glm::dvec2 bezier(const std::array<glm::dvec2, 4>& p, double s) {
  const double r = 1 - s;
  return r * r * (r * p[0] + 3 * s * p[1]) + s * s * (3 * r * p[2] + s * p[3]);
}

/// Time is a cubic of the curve's parameter too. Newton's method finds the parameter, kept within
/// a bracket because handles can stand upright.
double value_at(const std::array<glm::dvec2, 4>& p, double time) {
  const double span = p[3].x - p[0].x;
  double low = 0;
  double high = 1;
  double s = (time - p[0].x) / span;
  for (int round = 0; round < 40; ++round) {
    const double miss = bezier(p, s).x - time;
    if (std::abs(miss) < 1e-7 * span) break;
    (miss < 0 ? low : high) = s;
    const double r = 1 - s;
    const double slope =
        3 * (r * r * (p[1].x - p[0].x) + 2 * r * s * (p[2].x - p[1].x) + s * s * (p[3].x - p[2].x));
    s -= miss / slope;
    if (!(s > low && s < high)) s = (low + high) / 2;
  }
  return bezier(p, s).y;
}

}  // namespace

std::size_t Sampler::width_of(Document& document, Element element) {
  const Source& output = needed_source(document, element, "OUTPUT");
  const std::size_t keys = needed_source(document, element, "INPUT").count;
  if (keys == 0) return 0;
  // Accessors of matrices often leave out their stride.
  const std::size_t numbers = output.stride == 1 ? output.numbers.size() : 0;
  return numbers == 16 * keys ? 16 : output.stride;
}

Sampler::Sampler(Document& document, Element element, std::size_t width)
    : width_(width), stride_(width_of(document, element)) {
  read_times(document, element);
  const Source& output = needed_source(document, element, "OUTPUT");
  values_ = output.numbers;
  const std::size_t count = stride_ == output.stride ? output.count : times_.size();
  if (count < times_.size() || stride_ < width) {
    document.fail(element,
                  "the sampler has {} times and {} values of {} numbers, but its target takes {} "
                  "at each time; export the file again",
                  times_.size(), count, stride_, width);
  }
  for (const char* name : {"pre_behavior", "post_behavior"}) {
    const std::string_view behavior = attribute(element, name);
    if (behavior.empty() || behavior == "CONSTANT" || behavior == "UNDEFINED") continue;
    document.warn(element,
                  "{} {} is not applied, so the curve holds outside its keys; bake the animation "
                  "when exporting",
                  name, quote(behavior));
  }
  read_shapes(document, element);
  if (std::ranges::all_of(shapes_, [](Shape shape) { return shape <= Shape::kStep; })) return;
  in_ = read_tangents(document, input_of(element, "IN_TANGENT"));
  out_ = read_tangents(document, input_of(element, "OUT_TANGENT"));
  if (in_.size != out_.size) in_ = out_ = {};
  handles_are_offsets_ = out_.size == 1 && handles_are_offsets();
}

void Sampler::read_times(Document& document, Element element) {
  const Source& input = needed_source(document, element, "INPUT");
  document.spend(element, 8 * input.count);
  times_ = input.numbers.first(input.count);
  if (input.stride > 1) {
    for (std::size_t key = 0; key < input.count; ++key) {
      gathered_times_.push_back(input.numbers[key * input.stride]);
    }
    times_ = gathered_times_;
  }
  if (const auto late = std::ranges::is_sorted_until(times_); late != times_.end()) {
    document.fail(input.element, "key times run backwards, from {} to {}; export the file again",
                  *(late - 1), *late);
  }
}

void Sampler::read_shapes(Document& document, Element element) {
  constexpr std::array<std::string_view, 6> kNames{"LINEAR",  "STEP",     "BEZIER",
                                                   "HERMITE", "CARDINAL", "BSPLINE"};
  const Element input = input_of(element, "INTERPOLATION");
  if (input.empty()) return;
  const Element array = document.name_array(input);
  const std::string_view text = document.text_of(array);
  document.spend(array, text.size());
  // Baked takes say LINEAR thousands of times, and each of the other names has a letter it lacks.
  if (std::ranges::none_of(std::string_view("SZHC"),
                           [&](char c) { return text.find(c) != text.npos; }))
    return;
  const std::vector<std::string_view> words = document.words_of(array);
  shapes_.reserve(words.size());
  for (const std::string_view word : words) {
    const auto name = std::ranges::find(kNames, word);
    if (name == kNames.end()) {
      document.warn(array, "interpolation {} is unknown, so LINEAR is used", quote(word));
    }
    shapes_.push_back(name == kNames.end() ? Shape::kLinear
                                           : static_cast<Shape>(name - kNames.begin()));
  }
}

Sampler::Tangents Sampler::read_tangents(Document& document, Element input) const {
  if (input.empty()) return {};
  const Source& source = document.source(input);
  const std::size_t size = source.count * source.stride / (times_.size() * stride_);
  if (size != 1 && size != 2) {
    document.warn(input, "the tangents do not fit the keys, so they are left out");
    return {};
  }
  return {source.numbers, size};
}

/// A Bezier handle without a time is a value by the specification, but an offset from its key as
/// the first exporters wrote it. Handles lie near their keys, which tells the two apart.
bool Sampler::handles_are_offsets() const {
  double as_values = 0;
  double as_offsets = 0;
  for (std::size_t i = 0; i < times_.size() * stride_; ++i) {
    as_values += std::abs(out_.numbers[i] - values_[i]) + std::abs(in_.numbers[i] - values_[i]);
    as_offsets += std::abs(out_.numbers[i]) + std::abs(in_.numbers[i]);
  }
  return as_offsets < as_values;
}

Sampler::Shape Sampler::shape_of(std::size_t key) const {
  const Shape shape = shapes_.empty() ? Shape::kLinear : shapes_[std::min(key, shapes_.size() - 1)];
  if (out_.size > 0) return shape == Shape::kCardinal ? Shape::kHermite : shape;
  return shape == Shape::kBezier || shape == Shape::kHermite ? Shape::kLinear : shape;
}

bool Sampler::jumps_at(std::size_t key) const {
  return key > 0 && (times_[key] == times_[key - 1] || shape_of(key - 1) == Shape::kStep);
}

Sampler::Segment Sampler::segment(std::size_t key, std::size_t number) const {
  const auto point = [&](std::size_t at) { return glm::dvec2(times_[at], values_at(at)[number]); };
  const glm::dvec2 from = point(key);
  const glm::dvec2 to = point(key + 1);
  const glm::dvec2 third = (to - from) / 3.0;
  Segment p{from, from + third, to - third, to};

  const Shape shape = shape_of(key);
  if (shape == Shape::kCardinal || shape == Shape::kBSpline) {
    const double before = key > 0 ? point(key - 1).y : 2 * from.y - to.y;
    const double after = key + 2 < times_.size() ? point(key + 2).y : 2 * to.y - from.y;
    if (shape == Shape::kCardinal) {
      p[1].y = from.y + (to.y - before) / 6;
      p[2].y = to.y - (after - from.y) / 6;
    } else {
      p[0].y = (before + 4 * from.y + to.y) / 6;
      p[3].y = (from.y + 4 * to.y + after) / 6;
    }
    return p;
  }

  const float* const out = &out_.numbers[(key * stride_ + number) * out_.size];
  const float* const in = &in_.numbers[((key + 1) * stride_ + number) * in_.size];
  const bool is_offset = shape == Shape::kHermite || handles_are_offsets_;
  const double share = shape == Shape::kHermite ? 1.0 / 3 : 1;
  for (std::size_t i = 0; i < out_.size; ++i) {
    const int axis = out_.size == 1 ? 1 : static_cast<int>(i);
    p[1][axis] = is_offset ? from[axis] + share * out[i] : out[i];
    p[2][axis] = is_offset ? to[axis] - share * in[i] : in[i];
  }
  p[1].x = std::clamp(p[1].x, from.x, to.x);
  p[2].x = std::clamp(p[2].x, from.x, to.x);
  return p;
}

std::pair<std::size_t, float> Sampler::locate(float time) const {
  const std::size_t next = std::ranges::upper_bound(times_, time) - times_.begin();
  if (next == 0) return {0, 0};
  const std::size_t key = next - 1;
  if (next == times_.size() || shape_of(key) == Shape::kStep) return {key, 0};
  return {key, (time - times_[key]) / (times_[next] - times_[key])};
}

void Sampler::evaluate(float time, float* values) const {
  const auto [key, amount] = locate(time);
  const Shape shape = shape_of(key);
  const bool is_off_key = shape == Shape::kBSpline && key > 0 && key + 1 < times_.size();
  for (std::size_t i = 0; i < width_; ++i) {
    if (amount == 0 && !is_off_key) {
      values[i] = values_at(key)[i];
    } else if (shape == Shape::kLinear) {
      values[i] = values_at(key)[i] + amount * (values_at(key + 1)[i] - values_at(key)[i]);
    } else {
      values[i] = static_cast<float>(value_at(segment(key, i), time));
    }
  }
}

}  // namespace limber::collada
