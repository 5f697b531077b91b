package explain

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/reason"
	"namesake/matching/score"
	"namesake/matching/words"
)

// An adjustment of fewer bits than this is not worth a phrase.
const tellingBits = 1

var levelPhrases = map[compare.Level]reason.Phrase{
	compare.DayMonthSwapped: reason.Say(reason.DayMonthSwapped),
	compare.ByMiddleName:    reason.Say(reason.GoesByMiddleName),
	compare.PetName:         reason.Say(reason.MayBePetName),
	compare.InEmail:         reason.Say(reason.SurnameInEmail),
	compare.GenerationApart: reason.Say(reason.BornApart),
	compare.LastFour:        reason.Say(reason.LastFourAgree),
	compare.Consecutive:     reason.Say(reason.ConsecutiveIDs),
	compare.OtherUnit:       reason.Say(reason.NearAddress, reason.Typed("building")),
	compare.SameStreet:      reason.Say(reason.NearAddress, reason.Typed("street")),
	compare.SameZIP:         reason.Say(reason.NearAddress, reason.Typed("ZIP code")),
	compare.SameCity:        reason.Say(reason.NearAddress, reason.Typed("city")),
}

var limitCodes = map[score.Limit]reason.Code{
	score.NameAlone:        reason.NameAlone,
	score.TooLittle:        reason.TooLittle,
	score.Generations:      reason.Generations,
	score.Household:        reason.Household,
	score.Coincidence:      reason.Coincidence,
	score.BorrowedID:       reason.BorrowedID,
	score.PersonAndCompany: reason.PersonAndCompany,
	score.Affiliates:       reason.Affiliates,
	score.FitsAnother:      reason.FitsSomeoneElse,
}

// why says what agrees, what nearly does, what differs, and what settled the verdict.
func why(person *group.Person, candidate *answer.Candidate) reason.Reason {
	c := &person.Evidence.Comparison
	said := make(reason.Reason, 0, 6)
	list := func(code reason.Code, fits func(found *compare.Finding) bool) {
		if fields := fieldsThat(c, fits); fields != "" {
			said = append(said, reason.Say(code, reason.Typed(fields)))
		}
	}
	list(reason.SameFields, func(f *compare.Finding) bool { return f.Level == compare.Same })
	said = nearMisses(said, c, candidate.Fields)
	list(reason.TypoIn, func(f *compare.Finding) bool { return f.Level == compare.OneTypo })
	list(reason.SimilarFields, func(f *compare.Finding) bool { return f.Level == compare.Similar })
	list(reason.DifferentFields, func(f *compare.Finding) bool {
		return f.Level == compare.SameState || f.Level.Differs() && !hasPhraseOfItsOwn(f.Level)
	})
	list(reason.ManyShare, func(f *compare.Finding) bool { return f.Crowded })
	return outcome(said, person, candidate)
}

// fieldsThat names the fields that fit, saying "name" for first name and surname together.
func fieldsThat(c *compare.Comparison, fits func(*compare.Finding) bool) string {
	var room [compare.Fields]string
	named := room[:0]
	wholeName := fits(&c[compare.FirstName]) && fits(&c[compare.LastName])
	for field := range compare.Fields {
		switch {
		case wholeName && field == compare.FirstName:
			named = append(named, "name")
		case wholeName && slices.Contains(compare.PersonalName, field):
		case fits(&c[field]):
			named = append(named, field.Noun())
		}
	}
	return words.List(named)
}

func nearMisses(said reason.Reason, c *compare.Comparison, rows []answer.Field) reason.Reason {
	if c[compare.FirstName].Swapped() && c[compare.LastName].Level != compare.Unknown {
		said = append(said, reason.Say(reason.NamesSwapped))
	}
	for field := range compare.Fields {
		switch level := c[field].Level; {
		case level == compare.Nickname:
			row := rows[slices.IndexFunc(rows, func(row answer.Field) bool { return row.Field == field.String() })]
			said = append(said, reason.Say(reason.NicknameOf, reason.Typed(row.Applicant), reason.OnFile(row.OnFile)))
		case level == compare.Initial && field == compare.FirstName:
			said = append(said, reason.Say(reason.InitialFits))
		case level == compare.PartOfName:
			said = append(said, reason.Say(reason.PartOfName, reason.Typed(field.Noun())))
		case levelPhrases[level].Code != "":
			said = append(said, levelPhrases[level])
		}
	}
	return said
}

func outcome(said reason.Reason, person *group.Person, candidate *answer.Candidate) reason.Reason {
	disputed := false
	for _, row := range candidate.Adjustments {
		if row.Kind == answer.ThroughRecord && row.Weight > tellingBits && person.Verdict != answer.Different {
			said = append(said, reason.Say(reason.ThroughRecord))
		}
		disputed = disputed || row.Kind == answer.OtherPeople && row.Weight < -tellingBits
	}
	switch {
	case person.Verdict == answer.Match || person.Decided:
		return said
	case person.Limit == score.PersonAndCompany, person.Limit != score.NoLimit && person.Verdict == answer.Review:
		return append(said, reason.Say(limitCodes[person.Limit]))
	case person.Limit == score.HalfAName && person.Odds >= 1:
		return append(said, reason.Say(reason.TooLittle))
	case disputed:
		return append(said, reason.Say(reason.FitsSomeoneElse))
	case candidate.Rival == "":
		return said
	case person.Odds < 1:
		return append(said, reason.Say(reason.MoreLikely, reason.Typed(candidate.Rival)))
	}
	return append(said, reason.Say(reason.MayBe, reason.Typed(candidate.Rival)))
}

func hasPhraseOfItsOwn(level compare.Level) bool {
	own := [...]compare.Level{compare.GenerationApart, compare.PersonAndCompany, compare.PetName, compare.InEmail}
	return slices.Contains(own[:], level)
}
