package result

import (
	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// agreement stands in for the breakdown and the records, for someone who may not see what is on file.
func agreement(c *answer.Candidate) fyne.CanvasObject {
	table := kit.Table{
		{Title: "Field", Width: 100, Share: 0.5},
		{Title: "Typed", Width: 180, Share: 3},
		{Title: "Against the file", Width: 140, Share: 1.5},
	}
	rows := []fyne.CanvasObject{table.Head()}
	for _, line := range answer.LedgerOf(c).Entries {
		icon, colour := look.IconInfo, look.Muted
		switch line.Level {
		case "same":
			icon, colour = look.IconDone, look.Accent
		case "different":
			icon, colour = look.IconCaution, look.Amber
		}
		phrase := kit.NewText(words.Phrase(line.Level), look.Body)
		level := kit.Row(look.Near-2, kit.Icon(icon, 15, colour), kit.Grow(1, phrase))
		typed := kit.NewText(line.Applicant, look.Body).Lines(4)
		rows = append(rows, table.Row(kit.NewText(line.Title, look.Quiet), typed, level))
	}
	total := kit.Pad(0, look.Near, kit.NewText(meaning(c), look.Strong))
	sections := []fyne.CanvasObject{kit.Column(0, kit.Ruled(rows...), kit.Fill(look.Muted, 0), total)}
	if len(c.Records) > 0 {
		ids := make([]string, len(c.Records))
		for i := range c.Records {
			ids[i] = c.Records[i].ID
		}
		own := kit.Paragraph(words.Join(ids...), look.Body)
		sections = append(sections, kit.Column(look.Tight, kit.Header("Your bank's records"), own))
	}
	return kit.Column(look.Gap, append(sections, kit.Notice(look.Neutral, look.IconShield,
		"What is on file stays with the service, so that no bank sees another's customers. An investigator can see it."))...)
}
