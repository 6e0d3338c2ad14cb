//! A member's settings, and the admin's.

pub mod account;
pub mod admin;
pub mod credentials;
pub mod export;
pub mod fleet;
pub mod import;

use askama::Template;
use pinloft_domain::Member;

use super::reply::{Result, Screen};

#[derive(Copy, Clone)]
struct Tab {
    label: &'static str,
    address: &'static str,
}

const PROFILE: Tab = Tab { label: "Profile", address: "/settings/" };
const PASSWORD: Tab = Tab { label: "Password", address: "/settings/password" };
const SIGN_INS: Tab = Tab { label: "Sign-ins", address: "/settings/sign-ins" };
const TOKENS: Tab = Tab { label: "API tokens", address: "/settings/tokens" };
const BLOCKED: Tab = Tab { label: "Blocked", address: "/settings/blocked" };
const IMPORT: Tab = Tab { label: "Import", address: "/settings/import" };
const EXPORT: Tab = Tab { label: "Export", address: "/settings/export" };
const INVITATIONS: Tab = Tab { label: "Invitations", address: "/settings/invitations" };
const SITE: Tab = Tab { label: "Site", address: "/settings/site" };
const FLEET: Tab = Tab { label: "Fleet", address: "/settings/fleet" };
const TASKS: Tab = Tab { label: "Parked tasks", address: "/settings/tasks" };

#[derive(Template)]
#[template(path = "settings/layout.html")]
struct Layout {
    tabs: Vec<Tab>,
    current: Tab,
    body: String,
}

impl Tab {
    fn screen(self, member: &Member, body: &impl Template) -> Result<Screen> {
        let mut tabs = vec![PROFILE, PASSWORD, SIGN_INS, TOKENS, BLOCKED, IMPORT, EXPORT];
        if member.is_admin() {
            tabs.extend([INVITATIONS, SITE, TASKS]);
            tabs.extend(member.is_on_a_fleet().then_some(FLEET));
        }
        Screen::new(self.label, &Layout { tabs, current: self, body: body.render()? })
    }
}

/// A token or a link that only its hash is kept of.
#[derive(Template)]
#[template(path = "settings/secret.html")]
struct ShownOnce<'a> {
    label: &'a str,
    secret: String,
    advice: &'a str,
    back: &'a str,
}
