import { FARHAND_ADDRESS, MAIL_DOMAIN } from "./letters.ts";

export const MAIL_PASSWORD = "a-password-for-tests";
/** Mail to this address is refused, as for someone who has left. */
export const GONE_ADDRESS = `gone@${MAIL_DOMAIN}`;
/** Mail to this one is taken, and then bounces. */
export const FULL_ADDRESS = `full@${MAIL_DOMAIN}`;

export interface MailSetup {
  folder: string;
  imapPort: number;
  smtpPort: number;
  uid: number;
  gid: number;
  user: string;
  group: string;
}

/** Runs as one unprivileged user. Any name signs in, with the password as itself or as an XOAUTH2 token. */
export const dovecotConfiguration = ({ folder, imapPort, uid, gid, user, group }: MailSetup): string => `
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = /dev/null
protocols = imap
listen = 127.0.0.1
ssl = yes
ssl_cert = <${folder}/certificate.pem
ssl_key = <${folder}/key.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
first_valid_uid = 1
mail_location = maildir:${folder}/mail/%n
mail_fsync = never
mail_max_userip_connections = 50
mailbox_idle_check_interval = 1s
passdb {
  driver = static
  args = password=${MAIL_PASSWORD} nodelay=y
}
userdb {
  driver = static
  args = uid=${uid} gid=${gid} home=${folder}/mail/%n
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${imapPort}
  }
  inet_listener imaps {
    port = 0
  }
}
`;

/** It delivers only to local folders, and it looks nothing up, so no mail can leave the machine. */
export const eximConfiguration = ({ folder, smtpPort, uid, gid }: MailSetup): string => `
primary_hostname = mx.${MAIL_DOMAIN}
exim_user = ${uid}
exim_group = ${gid}
spool_directory = ${folder}/spool
log_file_path = ${folder}/exim-%s.log
pid_file_path = ${folder}/exim.pid
local_interfaces = 127.0.0.1
daemon_smtp_ports = ${smtpPort}
disable_ipv6 = true
keep_environment =
smtp_accept_max = 100
tls_certificate = ${folder}/certificate.pem
tls_privatekey = ${folder}/key.pem
acl_smtp_mail = sender
acl_smtp_rcpt = recipient

begin acl
sender:
  defer   condition = \${if eq{$sender_helo_name}{[127.0.0.1]}}
          senders = ${FARHAND_ADDRESS}
          message = Greet with a name, as Google's relay asks
  accept
recipient:
  deny    !authenticated = *
          message = 530 5.7.0 Authentication required
  warn    control = dkim_disable_verify
  deny    recipients = ${GONE_ADDRESS}
          message = No such user
  accept

begin routers
full:
  driver = redirect
  local_parts = full
  allow_fail
  data = :fail: Mailbox is full
local:
  driver = accept
  local_part_suffix = +*
  local_part_suffix_optional
  local_parts = farhand : maintainer : colleague : outsider : archive
  transport = maildir

begin transports
maildir:
  driver = appendfile
  maildir_format
  directory = ${folder}/mail/$local_part_data
  create_directory
  return_path_add
  user = ${uid}
  group = ${gid}

begin authenticators
plain:
  driver = plaintext
  public_name = PLAIN
  server_prompts = :
  server_condition = \${if eq{$auth3}{${MAIL_PASSWORD}}}
xoauth2:
  driver = plaintext
  public_name = XOAUTH2
  server_condition = \${if match{$auth1}{auth=Bearer ${MAIL_PASSWORD}\\\\x01}}
`;
