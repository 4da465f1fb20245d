#include "document/examples.h"

namespace gs::ui {

Workspace Example::workspace() const {
  std::vector<Setup> setups;
  for (const Target& target : findTargets(targets))
    setups.push_back({target, Settings::parse(assignments)});
  Workspace workspace{.source = {file, readBytes(QString(":/examples/") + file)},
                      .columns = columnsFor(setups),
                      .view = {.tab = tab}};
  for (const Column& column : workspace.columns)
    workspace.view.panes.push_back({column.id, stage});
  return workspace;
}

std::span<const Example> allExamples() {
  static const std::vector<Example> examples = {
      {"Transformer block", "transformer_block.mlir", "mi300x,rx9070,a100", "IR"},
      {"ResNet layer", "resnet_layer.mlir", "mi300x,rx9070,a100", "Performance"},
      {"Capabilities by architecture", "capabilities.mlir", "gfx942,gfx950", "Diff"},
      {"Promotion from the config", "promotion.mlir", "mi300x,a100", "Promotion", Stage::Promoted},
      {"Data tiling from the target",
       "data_tiling.mlir",
       "gfx942,gfx90a",
       "Layout",
       Stage::Tiled,
       {"data_tiling=true"}},
      {"DPAS eligibility", "dpas_eligibility.mlir", "pvc,ats", "Why"},
      {"Padding to an instruction", "padding.mlir", "gfx942,gfx950,sm_89", "Layout", Stage::Tiled},
  };
  return examples;
}

} // namespace gs::ui
