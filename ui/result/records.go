package result

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/record"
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
	table := kit.Table{{Width: 170, Share: 0.5}, {Width: 298, Share: 5.2}}
	who, rest := describe(&r.Record)
	origin := kit.Column(0, kit.NewText(r.Source, look.Body), kit.NewText(r.ID, look.Caption))
	said := kit.Column(0, kit.Paragraph(who, look.Body), kit.Paragraph(rest, look.Caption))
	if r.Dispute != nil {
		badge := kit.Badge("Disputed since "+r.Dispute.Day(), look.IconCaution, look.Caution)
		said.Objects = append(said.Objects, kit.Row(0, badge))
	}
	return table.Row(origin, said)
}

func describe(r *record.Record) (who, rest string) {
	identity := append([]string(nil), r.Companies...)
	for _, name := range r.Names {
		identity = append(identity, name.String())
	}
	identity = append(identity, words.Labelled("born", r.BirthDate), r.TaxID, words.Labelled("alert:", words.Phrase(r.Alert)))

	var details []string
	for _, address := range r.Addresses {
		details = append(details, address.String())
	}
	details = append(append(details, r.Phones...), r.Emails...)
	details = append(details, words.Labelled("ID", strings.Join(r.Documents, ", ")), words.Labelled("account", r.Account.ID))
	for _, column := range r.Other {
		details = append(details, words.Labelled(column.Name+":", column.Value))
	}
	return words.Join(identity...), words.Join(details...)
}
