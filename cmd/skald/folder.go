package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/server/stream"
)

// folderFlags are embedded in every command that works on a data folder.
type folderFlags struct {
	Data    string `group:"Data" placeholder:"DIR" help:"The data folder. The default is skald in your user data folder."`
	Key     string `group:"Data" placeholder:"HEX" help:"The server's key, in 64 hex digits. The default is made once and kept in the data folder."`
	MinFree uint64 `group:"Data" default:"64" placeholder:"MB" help:"Refuse writes that would leave less than this free on the folder's disk (${default})."`

	NATS         string `group:"NATS" name:"nats" placeholder:"URL" help:"Keep the journal on external NATS servers, with commas between their URLs."`
	NATSUser     string `group:"NATS" name:"nats-user" placeholder:"NAME" help:"Log in as this user."`
	NATSPassword string `group:"NATS" name:"nats-password" placeholder:"TEXT" help:"The user's password."`
	NATSToken    string `group:"NATS" name:"nats-token" placeholder:"TEXT" help:"Log in with this token."`
	NATSCreds    string `group:"NATS" name:"nats-creds" placeholder:"FILE" help:"Log in with this credentials file."`
	NATSCA       string `group:"NATS" name:"nats-ca" placeholder:"FILE" help:"Use TLS, and trust this certificate authority."`
	NATSCert     string `group:"NATS" name:"nats-cert" placeholder:"FILE" help:"Use TLS, and show this client certificate."`
	NATSCertKey  string `group:"NATS" name:"nats-cert-key" placeholder:"FILE" help:"The client certificate's private key."`
	NATSReplicas int    `group:"NATS" name:"nats-replicas" placeholder:"N" help:"How many servers keep a new journal. The default is 3 on a cluster."`
	NATSMaxSize  uint64 `group:"NATS" name:"nats-max-size" placeholder:"MB" help:"Cap a new journal. The default is no cap, or all that the account allows if it requires one."`
}

func (f *folderFlags) config() (api.HostConfig, error) {
	var err error
	if f.Data == "" {
		f.Data, err = defaultFolder()
	}
	if f.NATSReplicas < 0 || f.NATSReplicas > 5 {
		err = usageError("--nats-replicas must be from 1 to 5")
	}
	return api.HostConfig{
		Data: f.Data, Key: f.Key, MinFree: max(min(f.MinFree, 1<<40)<<20, 1), NATS: f.NATS, Replicas: f.NATSReplicas,
		MaxBytes: int64(min(f.NATSMaxSize, 1<<40) << 20),
		Access: stream.Access{
			User: f.NATSUser, Password: f.NATSPassword, Token: f.NATSToken, Credentials: f.NATSCreds, CA: f.NATSCA, Cert: f.NATSCert, CertKey: f.NATSCertKey,
		},
	}, err
}

// folder is for after config, which settles Data.
func (f *folderFlags) folder() folder.Folder { return folder.Folder{Dir: f.Data} }

// mustExist keeps a mistyped folder from being made, and then backed up or found sound.
func (f *folderFlags) mustExist() error {
	if _, err := f.config(); err != nil || f.NATS != "" || f.folder().IsUsed() {
		return err
	}
	return fmt.Errorf("%s is not a Skald data folder: check --data", f.Data)
}

func defaultFolder() (string, error) {
	home, err := os.UserHomeDir()
	base := os.Getenv("XDG_DATA_HOME")
	switch {
	case runtime.GOOS == "windows":
		base = cmp.Or(os.Getenv("LocalAppData"), home)
	case base != "":
	case err != nil:
		return "", fmt.Errorf("there is no user data folder, so give --data: %w", err)
	case runtime.GOOS == "darwin":
		base = filepath.Join(home, "Library", "Application Support")
	default:
		base = filepath.Join(home, ".local", "share")
	}
	return filepath.Join(base, "skald"), nil
}
