package intake

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"namesake/matching/record"
)

const deleteAction = "delete"

var (
	deleteActions = strings.Fields("d del delete deleted deletion remove removed purge purged")
	// C is "create" to some systems and "change" to others, which come to the same.
	keepActions = strings.Fields("a add added i ins insert inserted n new c create created change changed chg " +
		"u upd update updated upsert m mod modify modified replace")
)

// readAction reports whether the row is a delete marker. An action that is not known is kept, and reported.
func (d *draft) readAction() (isDelete bool) {
	written := d.single[action]
	if written == "" {
		return false
	}
	folded := Fold(width.Fold.String(written))
	isDelete = slices.Contains(deleteActions, folded)
	if !isDelete && !slices.Contains(keepActions, folded) {
		const cause = "is none of add, change and delete, so the row is loaded as a live record"
		d.problems = append(d.problems, record.Problem{Column: fields[action].Name, Cause: cause})
		d.keep(&binding{heading: d.claims[action].heading}, written)
	}
	return isDelete
}
