package cluster

import "github.com/gocql/gocql"

func (a Address) authenticator() (gocql.Authenticator, error) {
	switch {
	case a.User != "":
		password, err := a.password()
		return plainAuthenticator{a.User, password}, err
	case a.CertFile != "": // a node that goes by the certificate still wants a reply
		return plainAuthenticator{}, nil
	}
	return nil, nil
}

// plainAuthenticator answers with SASL PLAIN whatever a node's authenticator is called. gocql's own knows
// ten names, which guards nothing, since a node may give any name.
type plainAuthenticator struct{ user, password string }

func (p plainAuthenticator) Challenge([]byte) ([]byte, gocql.Authenticator, error) {
	return []byte("\x00" + p.user + "\x00" + p.password), noSecondStep{}, nil
}

func (plainAuthenticator) Success([]byte) error { return nil }

type noSecondStep struct{ plainAuthenticator }

func (noSecondStep) Challenge([]byte) ([]byte, gocql.Authenticator, error) {
	return nil, nil, &refusal{"its authenticator wants more than a password or a certificate"}
}
