package explain

import (
	"slices"

	"namesake/matching/group"
	"namesake/matching/normalise"
)

// bestWritten picks the name to call a person by: the spelling that most of their records agree on, in its
// fullest form.
func bestWritten(input *group.Input, person *group.Person) string {
	// The closest records have the vote, or a customer with thousands would take seconds.
	const mostVoters = 64
	voters := person.Members[:min(len(person.Members), mostVoters)]
	best, most := "", -1
	for _, member := range person.Members {
		reading := input.Records[member.Record]
		title, votes := reading.Written.Title(), 0
		if len(reading.Read.Names) > 0 && len(person.Members) > 1 {
			name := &reading.Read.Names[0]
			votes = len(name.Given) + len(name.Middle) + len(name.Generation)
			for _, other := range voters {
				if names := input.Records[other.Record].Read.Names; len(names) > 0 {
					votes += agreement(name, &names[0])
				}
			}
		}
		if title != "" && votes > most {
			best, most = title, votes
		}
	}
	return best
}

// agreement on a surname outweighs any length. On a first name it counts for little, since that may be a nickname.
func agreement(a, b *normalise.Name) (votes int) {
	if slices.Equal(a.Family, b.Family) {
		votes += 100
	}
	if a.Given == b.Given {
		votes += 2
	}
	return votes
}
