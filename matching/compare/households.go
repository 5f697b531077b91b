package compare

import (
	"slices"

	"namesake/matching/normalise"
)

// IsCompany reports whether an identity names a company and no person.
func IsCompany(id *normalise.Identity) bool { return len(id.Companies) > 0 && len(id.Names) == 0 }

// Kin reports whether two people share a surname. Unlike Related, it says nothing of companies: anyone can
// name one after himself.
func Kin(a, b *normalise.Identity) bool {
	for i := range a.Names {
		for j := range b.Names {
			if shareSurname(&a.Names[i], &b.Names[j]) {
				return true
			}
		}
	}
	return false
}

// ShareHome reports whether two identities have an address in common, allowing for a slip. Two apartments are two homes.
func ShareHome(a, b *normalise.Identity) bool {
	level := ClosestAddress(a, b)
	return level == Same || level == OneTypo
}

// OneHousehold reports whether two identities are related or live together.
func OneHousehold(a, b *normalise.Identity) bool {
	return Related(a, b) || ShareHome(a, b) || oneHolder(a, b)
}

// Households counts the groups into which some identities fall, when any two of one household are in the same group.
func Households(ids []*normalise.Identity) int { return groups(ids, OneHousehold) }

// Families is Households without regard to where anyone lives.
func Families(ids []*normalise.Identity) int { return groups(ids, Related) }

func groups(ids []*normalise.Identity, together func(a, b *normalise.Identity) bool) (count int) {
	rest := slices.Clone(ids)
	for ; len(rest) > 0; count++ {
		// The members of this group are moved to the front as they are found.
		members := 1
		for next := 0; next < members; next++ {
			for i := members; i < len(rest); i++ {
				if together(rest[next], rest[i]) {
					rest[members], rest[i] = rest[i], rest[members]
					members++
				}
			}
		}
		rest = rest[members:]
	}
	return count
}
