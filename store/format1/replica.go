package format1

import (
	"bytes"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"time"

	"namesake/store/stored"
)

// Outgoing converts a commit that was waiting in a replica's outbox. What is sealed in it stays as it was.
func Outgoing(old []byte) (outgoing stored.Outgoing, _ error) {
	var batch struct {
		Notes []struct {
			Key     [16]byte
			Sealed  []byte
			Terms   []uint64
			Expires uint32
		}
		Swaps []struct {
			Swap struct {
				Name string
				Body []byte
			}
			New int64
		}
	}
	err := gob.NewDecoder(bytes.NewReader(old)).Decode(&batch)
	for _, note := range batch.Notes {
		outgoing.Notes = append(outgoing.Notes, stored.SealedNote{
			Key: note.Key[:], Sealed: note.Sealed, Terms: stored.PackTerms(note.Terms), Expires: note.Expires,
		})
	}
	for _, swap := range batch.Swaps {
		value := stored.SealedValue{Name: swap.Swap.Name, Version: swap.New, Body: swap.Swap.Body}
		outgoing.Values = append(outgoing.Values, value)
	}
	return outgoing, err
}

// ReplicaState converts the record of how far a replica had come.
func ReplicaState(old []byte) (state stored.ReplicaState, err error) {
	var written struct {
		Source string
		Synced time.Time
		Copy   *struct {
			Parts int
			Again bool
		}
		Cursors map[string]string
	}
	if err := json.Unmarshal(old, &written); err != nil {
		return state, err
	}
	state.Source, state.Synced = written.Source, stored.TimeOf(written.Synced)
	if written.Copy != nil {
		state.Copy = &stored.ReplicaCopy{Parts: written.Copy.Parts, Again: written.Copy.Again}
	}
	state.Cursors = map[string][]byte{}
	for log, cursor := range written.Cursors {
		state.Cursors[log], err = hex.DecodeString(cursor)
		if err != nil {
			return state, err
		}
	}
	return state, nil
}
