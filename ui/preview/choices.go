// Package preview has the parts with which a screen takes a file, shows how it would be read, and lets that be
// corrected.
package preview

import (
	"slices"

	"namesake/app/files/intake"
	"namesake/ui/kit"
)

// Adjust changes how a file is read. The options that it passes on have a Map that may be written to.
type Adjust func(change func(*intake.Options))

// Choice is an option of a drop-down.
type Choice struct{ Label, Value string }

// Choices are all of a drop-down's.
type Choices []Choice

// Labels returns them as they are shown.
func (all Choices) Labels() []string {
	labels := make([]string, len(all))
	for i, c := range all {
		labels[i] = c.Label
	}
	return labels
}

// LabelOf returns the label of a value, or else the first.
func (all Choices) LabelOf(value string) string { return all[max(0, all.placeOf(value))].Label }

func (all Choices) placeOf(value string) int {
	return slices.IndexFunc(all, func(c Choice) bool { return c.Value == value })
}

func (all Choices) dropDown(adjust Adjust, set func(*intake.Options, string)) *kit.Select {
	labels := all.Labels()
	return kit.NewSelect(labels, labels[0], func(label string) {
		adjust(func(o *intake.Options) { set(o, all[slices.Index(labels, label)].Value) })
	})
}

// show shows a value as it is if the drop-down does not offer it, as the command line may have chosen it.
func (all Choices) show(dropDown *kit.Select, value string) {
	label := value
	if value == "" || all.placeOf(value) >= 0 {
		label = all.LabelOf(value)
	}
	if dropDown.Selected != label {
		dropDown.Selected = label
		dropDown.Refresh()
	}
}
