package compare

import (
	"slices"

	"namesake/matching/keys"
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

// ShareHome reports whether two identities have an address in common, allowing for a slip. Two apartments are two
// homes.
func ShareHome(a, b *normalise.Identity) bool {
	level := ClosestAddress(a, b)
	return level == Same || level == OneTypo
}

// ShareBuilding is ShareHome for any apartments, and for addresses that are barely alike.
func ShareBuilding(a, b *normalise.Identity) bool { return ClosestAddress(a, b).Agrees() }

// ShareContact reports whether two identities have a phone or an email in common.
func ShareContact(a, b *normalise.Identity) bool {
	for value := range keys.SharedValues(a) {
		if value.Kind.ReachesSomeone() && keys.Holds(b, value) {
			return true
		}
	}
	return false
}

// AreFarApart reports whether two identities give addresses in different states, and no contact in common.
func AreFarApart(a, b *normalise.Identity) bool {
	return ClosestAddress(a, b) == Different && !ShareContact(a, b)
}

// OneHousehold reports whether two identities are related or live together.
func OneHousehold(a, b *normalise.Identity) bool {
	return Related(a, b) || ShareHome(a, b) || oneHolder(a, b)
}

// Households counts the groups into which some identities fall, when any two of one household are in the same group.
func Households(ids []*normalise.Identity) int { return len(Groups(ids, OneHousehold)) }

// Families is Households without regard to where anyone lives.
func Families(ids []*normalise.Identity) int { return len(Groups(ids, Related)) }

// Groups parts some identities so that any two which belong together are in the same group.
func Groups(ids []*normalise.Identity, together func(a, b *normalise.Identity) bool) (groups [][]*normalise.Identity) {
	for rest := slices.Clone(ids); len(rest) > 0; {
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
		groups, rest = append(groups, rest[:members]), rest[members:]
	}
	return groups
}
