package recall

import (
	"strings"

	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/store"
)

// ProtectionPrefix starts the name of a consumer's protection, and of the note that leads to it.
const ProtectionPrefix = "protection/"

// ProtectionNote files the ID of a protection.
func ProtectionNote(id string, under []keys.Key) store.Note {
	return DocketNote(ProtectionPrefix+id, under)
}

// ProtectionRemoval returns the write that forgets it.
func ProtectionRemoval(id string) store.Note {
	return store.Note{Topic: topic, Name: ProtectionPrefix + id}
}

// ProtectionIn returns the ID of the protection that a note leads to, and whether it is that kind of note.
func ProtectionIn(note *store.Note) (id string, isProtection bool) {
	return strings.CutPrefix(note.Name, ProtectionPrefix)
}

// ProtectionKeys find the protections of whoever has a record's tax ID, and none of their applications.
func ProtectionKeys(id *normalise.Identity) []keys.Key {
	if id.TaxID.Digits == "" || id.TaxID.Kind != normalise.SSN && id.TaxID.Kind != normalise.ITIN {
		return nil
	}
	return []keys.Key{{Kind: keys.Subject, A: ProtectionPrefix + id.TaxID.Digits}}
}
