#pragma once

#include "figures/banks_figure.h"
#include "figures/layout_figure.h"
#include "figures/performance_figure.h"
#include "figures/promotion_figure.h"
#include "panels/panel.h"

// The panels that are little more than a frame around their figure.

namespace gs::ui {

class PromotionPanel : public CellPanel {
public:
  explicit PromotionPanel(const Context& context);
  CommandLine command() const override { return commandOnCell("lower"); }

protected:
  void present() override;

private:
  PromotionFigure* figure = new PromotionFigure;
  ElidedLabel* attribute = new ElidedLabel;
  QFrame* footer;
};

class LayoutPanel : public CellPanel {
public:
  explicit LayoutPanel(const Context& context);
  CommandLine command() const override;

protected:
  void present() override;

private:
  void draw();

  QComboBox* level =
      comboBox("Show", {"One instruction", "Workgroup tile", "Last tile, padded", "Packed tile"});
  QComboBox* coloring = comboBox("Colour by", {"by lane", "by register", "by subgroup"});
  QComboBox* operand = comboBox("Operand", {"A, B and C", "A", "B", "C"});
  ElidedLabel *readout = new ElidedLabel("title"), *subject = new ElidedLabel;
  Notice* notice = new Notice;
  LayoutFigure* figure = new LayoutFigure;
  bool wasPacked = false;
};

class BanksPanel : public CellPanel {
public:
  explicit BanksPanel(const Context& context);
  CommandLine command() const override { return commandOnCell("run"); }

protected:
  void present() override;

private:
  QPushButton* swap = new QPushButton;
  ElidedLabel *summary = new ElidedLabel, *readout = new ElidedLabel("title");
  BanksFigure* figure = new BanksFigure;
};

class PerformancePanel : public CellPanel {
public:
  explicit PerformancePanel(const Context& context);
  CommandLine command() const override { return commandOnCell("lower"); }

protected:
  void present() override {}
  void refresh() override;

private:
  PerformanceFigure* figure = new PerformanceFigure;
};

} // namespace gs::ui
