package result

import (
	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Records shows what each record says, as its bank wrote it.
func Records(records []answer.Record) fyne.CanvasObject {
	return kit.Paged(len(records), func(place int) fyne.CanvasObject { return Record(&records[place]) })
}

// Record is one row of Records.
func Record(r *answer.Record) fyne.CanvasObject {
	table := kit.Table{{Width: 120, Share: 1}, {Width: 260, Share: 5}}
	shown := normalise.ShownIdentity(&r.Identity)
	who := words.Join(append(shown.Who(), words.Labelled("alert:", words.Phrase(r.Alert)))...)
	rest := words.Join(r.Particulars()...)
	origin := kit.Column(0, kit.NewText(r.Source, look.Body), kit.NewText(r.ID, look.Caption))
	said := kit.Column(0, kit.Paragraph(who, look.Body), kit.Paragraph(rest, look.Caption))
	if r.Dispute != nil {
		badge := kit.Badge("Disputed since "+r.Dispute.Day(), look.IconCaution, look.Caution)
		said.Objects = append(said.Objects, kit.Row(0, badge))
	}
	return table.Row(origin, said)
}
