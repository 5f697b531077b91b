package intake

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// hasNames reports whether some columns can give the whole name of a person or a company.
func hasNames(columns []Column) bool {
	hasParts := hasField(columns, firstName) && hasField(columns, lastName)
	return hasParts || hasField(columns, fullName) || hasField(columns, company)
}

func hasField(columns []Column, field fieldID) bool {
	return slices.ContainsFunc(columns, func(c Column) bool { return c.Field == fields[field].Name })
}

// businessKinds are the values of a Customer Type or a TIN Type that say that the holder is no person.
var businessKinds = strings.Fields("b bus business org organization corp corporation corporate commercial company " +
	"nonpersonal e ein")

// finishTitle adds to the row's name the further lines of its account's title, and what the row says of its kind.
func (d *draft) finishTitle(id *record.Identity) {
	first := slices.IndexFunc(id.Names, func(name record.Name) bool { return name.Full != "" })
	if first < 0 {
		for _, line := range d.titleLines {
			d.keep(&binding{heading: line.Name}, line.Value)
		}
		return
	}
	isCompany := func(title string) bool {
		read := normalise.Of(&record.Identity{Names: []record.Name{{Full: title}}, BirthDate: id.BirthDate})
		return len(read.Names) == 0
	}
	firstLine := id.Names[first].Full
	title, runOn := firstLine, firstLine
	for _, line := range d.titleLines {
		if isAddressLine(line.Value) || len(title) > maxValueBytes {
			d.keep(&binding{heading: line.Name}, line.Value)
			continue
		}
		title = normalise.JoinTitle(title, line.Value)
		runOn += " " + line.Value
	}
	isBusiness := d.isBusiness && saysNo(id.BirthDate) && len(id.Companies) == 0
	if runOn != firstLine && (isBusiness || isCompany(firstLine) || saysNo(id.BirthDate) && isCompany(runOn)) {
		// The next line may be the rest of the company's name, or may be someone who signs for it.
		id.Names = append(slices.Clip(id.Names), record.Name{Full: title})
		id.Companies = append(slices.Clip(id.Companies), runOn)
	} else {
		id.Names[first].Full = title
	}
	// A sole proprietor's name is a person's too, so it stays a name as well.
	if isBusiness && !isCompany(firstLine) {
		id.Companies = append(slices.Clip(id.Companies), firstLine)
	}
}

// isAddressLine is true of the street or box that a core system puts on whichever line of the title is free.
func isAddressLine(line string) bool {
	number, _, _ := strings.Cut(line, " ")
	return isNumber(number) || strings.HasPrefix(Fold(line), "pobox")
}
