"""Tries each optional set of models against its library's real headers, whose macros and inline functions decide
which names a program ends up calling."""

import shlex
import unittest
from collections import Counter
from pathlib import Path

from support import ProjectTest
from test_checks import expected_findings

GLIB = """
    #include <glib.h>

    int count_is_never_null(void) {
        int *count = g_new0(int, 1);
        int share = 1 / *count; // expect: division-by-zero
        g_free(count);
        return share;
    }

    void trying_may_fail(void) {
        int *count = g_try_new(int, 1);
        *count = 1; // expect: unchecked-null-result
        g_free(count);
    }

    char freed_text(int number) {
        char *text = g_strdup_printf("%d", number);
        g_free(text);
        return text[0]; // expect: use-after-free
    }

    void cleared_before_its_cleanup(void) {
        g_autofree char *text = g_strdup("a");
        g_print("%s", text);
        g_clear_pointer(&text, g_free);
    }

    char *built_text(GHashTable *table, const char *key) {
        g_return_val_if_fail(key != NULL, NULL);
        g_hash_table_insert(table, g_strdup(key), NULL);
        GString *text = g_string_new(key);
        g_string_append_c(text, '!');
        return g_string_free(text, FALSE);
    }

    void error_is_set_on_failure(const char *path) {
        GError *error = NULL;
        char *text;
        if (!g_file_get_contents(path, &text, NULL, &error))
            g_error("%s", error->message);
        g_print("%s", text);
        g_free(text);
    }

    void locked_twice(GMutex *lock) {
        g_mutex_lock(lock);
        g_mutex_lock(lock); // expect: lock-misuse
        g_mutex_unlock(lock);
    }
"""

OPENSSL = """
    #include <openssl/evp.h>
    #include <openssl/ssl.h>

    int digest(const void *data, size_t size, unsigned char *out) {
        EVP_MD_CTX *context = EVP_MD_CTX_new();
        if (!context)
            return 0;
        if (!EVP_DigestInit_ex(context, EVP_sha256(), NULL))
            return 0; // expect: memory-leak
        int done = EVP_DigestUpdate(context, data, size) && EVP_DigestFinal_ex(context, out, NULL);
        EVP_MD_CTX_free(context);
        return done;
    }

    void allocation_may_fail(void) {
        char *secret = OPENSSL_malloc(16);
        secret[0] = 0; // expect: unchecked-null-result
        OPENSSL_clear_free(secret, 16);
    }

    void wrong_releaser(void) {
        BIGNUM *number = BN_new();
        OPENSSL_free(number); // expect: invalid-free
    }

    SSL *connection_holds_its_context(void) {
        SSL_CTX *context = SSL_CTX_new(TLS_client_method());
        if (!context)
            return NULL;
        SSL *connection = SSL_new(context);
        SSL_CTX_free(context);
        return connection;
    }
"""

KERNEL = """
    #include <linux/module.h>
    #include <linux/mutex.h>
    #include <linux/slab.h>
    #include <linux/spinlock.h>
    #include <linux/uaccess.h>
    #include <linux/vmalloc.h>

    struct counter {
        struct mutex mutex;
        spinlock_t lock;
        unsigned value;
    };

    struct counter *counter_new(void) {
        struct counter *counter = kzalloc(sizeof(*counter), GFP_KERNEL);
        counter->value = 1; // expect: unchecked-null-result
        return counter;
    }

    unsigned counter_free(struct counter *counter) {
        kfree(counter);
        return counter->value; // expect: use-after-free
    }

    int counter_take(struct counter *counter) {
        unsigned long flags;
        spin_lock_irqsave(&counter->lock, flags);
        if (!counter->value)
            return -EAGAIN; // expect: lock-misuse
        counter->value--;
        spin_unlock_irqrestore(&counter->lock, flags);
        return 0;
    }

    int counter_set(struct counter *counter, const void __user *from) {
        unsigned *value = memdup_user(from, sizeof(*value));
        if (IS_ERR(value))
            return PTR_ERR(value);
        if (mutex_lock_interruptible(&counter->mutex))
            return -EINTR; // expect: memory-leak
        counter->value = *value;
        mutex_unlock(&counter->mutex);
        pr_info("set to %u\\n", *value);
        kfree(value);
        return 0;
    }

    void wrong_releaser(void) {
        kfree(vmalloc(4096)); // expect: invalid-free
    }

    MODULE_LICENSE("GPL");
"""


def kernel_flags():
    """Returns what kbuild gives a module for x86-64, or None without Debian's kernel headers."""
    built = max(Path("/usr/src").glob("linux-headers-*-amd64"), default=None)
    common = max(Path("/usr/src").glob("linux-headers-*-common"), default=None)
    if not built or not common:
        return None
    folders = [common / "arch/x86/include", built / "arch/x86/include/generated", common / "include", built / "include"]
    folders += [folder / "uapi" for folder in folders] + [built / "include/generated/uapi"]
    flags = ["-nostdinc", "-std=gnu11", "-D__KERNEL__", "-DMODULE", "-DCC_USING_FENTRY", '-DKBUILD_MODNAME="counter"']
    flags += [f"-I{folder}" for folder in folders]
    for header in ("kconfig.h", "compiler_types.h"):
        flags += ["-include", str(common / "include/linux" / header)]
    return flags


class ModelSets(ProjectTest):
    def package_flags(self, package):
        return shlex.split(self.run_program("pkg-config", "--cflags", package, status=0).stdout)

    def check_set(self, name, source, flags):
        path = self.write("user.c", source)
        self.write(".ssalint.yaml", f"model-sets: [{name}]\n")
        found = self.findings("user.c", "--", *flags)
        self.assertEqual(Counter(found), expected_findings({"user.c": path.read_text()}))

    def test_glib(self):
        self.check_set("glib", GLIB, self.package_flags("glib-2.0"))

    def test_openssl(self):
        self.check_set("openssl", OPENSSL, self.package_flags("openssl"))

    @unittest.skipUnless(kernel_flags(), "needs Debian's linux-headers-amd64")
    def test_linux_kernel(self):
        self.check_set("linux-kernel", KERNEL, kernel_flags())

    def test_a_set_is_off_until_it_is_named(self):
        self.write("user.c", OPENSSL)
        self.assertEqual(self.findings("user.c", "--", *self.package_flags("openssl")), [])
