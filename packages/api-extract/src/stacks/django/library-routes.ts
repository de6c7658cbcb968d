// What the views and URL modules of Django and of well-known libraries serve.
import { libraryOf, type Opaque } from "@x/syntax";

/** For each HTTP method that a class answers, in lower case, the Django REST Framework action behind it, if any. */
type Handlers = Readonly<Record<string, string | null>>;

const PAGE: Handlers = { get: null };
const FORM: Handlers = { get: null, post: null };
const POST: Handlers = { post: null };
const UPDATE: Handlers = { put: "update", patch: "partial_update" };

function each<T>(value: T, ...names: string[]): [string, T][] {
  return names.map((name) => [name, value]);
}

const DJANGO_VIEWS = new Map<string, Handlers>([
  ...each({}, "View"),
  ...each(PAGE, "TemplateView", "ListView", "DetailView", "BaseListView", "BaseDetailView"),
  ...each(PAGE, "PasswordChangeDoneView", "PasswordResetDoneView", "PasswordResetCompleteView"),
  ...each(FORM, "FormView", "CreateView", "UpdateView", "ProcessFormView"),
  ...each(FORM, "LoginView", "PasswordChangeView", "PasswordResetView", "PasswordResetConfirmView"),
  ...each({ ...FORM, delete: null }, "DeleteView"),
  ...each({ post: null, delete: null }, "DeletionMixin"),
  ...each(POST, "LogoutView"),
]);

const REST_VIEWS = new Map<string, Handlers>([
  ...each({}, "APIView", "GenericAPIView", "ViewSet", "GenericViewSet", "ModelViewSet", "ReadOnlyModelViewSet"),
  ...each(POST, "ObtainAuthToken", "obtain_auth_token"),
  ["CreateAPIView", { post: "create" }],
  ["ListAPIView", { get: "list" }],
  ["RetrieveAPIView", { get: "retrieve" }],
  ["DestroyAPIView", { delete: "destroy" }],
  ["UpdateAPIView", UPDATE],
  ["ListCreateAPIView", { get: "list", post: "create" }],
  ["RetrieveUpdateAPIView", { get: "retrieve", ...UPDATE }],
  ["RetrieveDestroyAPIView", { get: "retrieve", delete: "destroy" }],
  ["RetrieveUpdateDestroyAPIView", { get: "retrieve", ...UPDATE, delete: "destroy" }],
]);

/** The methods that a library's class gives a view. Undefined when it may give any. */
export function libraryHandlers(base: Opaque): Handlers | undefined {
  const library = libraryOf(base);
  if (library === "rest_framework_simplejwt") return POST;
  const views = library === "django" ? DJANGO_VIEWS : library === "rest_framework" ? REST_VIEWS : undefined;
  return views?.get(base.name) ?? (views && base.name.endsWith("Mixin") ? {} : undefined);
}

const ACTIONS = new Map([
  ["ModelViewSet", ["list", "create", "retrieve", "update", "partial_update", "destroy"]],
  ["ReadOnlyModelViewSet", ["list", "retrieve"]],
  ["ListModelMixin", ["list"]],
  ["CreateModelMixin", ["create"]],
  ["RetrieveModelMixin", ["retrieve"]],
  ["UpdateModelMixin", ["update", "partial_update"]],
  ["DestroyModelMixin", ["destroy"]],
]);

/** The actions that a library's class gives a view set. Undefined when it may give any. */
export function libraryActions(base: Opaque): string[] | undefined {
  const handlers = libraryHandlers(base);
  return handlers && (ACTIONS.get(base.name) ?? Object.values(handlers).filter((action) => action !== null));
}

/** The first segments of the paths in modules that are often included under a prefix which the project uses too. */
export const LIBRARY_SEGMENTS: ReadonlyMap<string, string[]> = new Map([
  ["django.contrib.auth.urls", ["login", "logout", "password_change", "password_reset", "reset"]],
  ["django.conf.urls.i18n", ["setlang"]],
  ["rest_framework.urls", ["login", "logout"]],
  ["djoser.urls", ["users"]],
  ["djoser.urls.jwt", ["jwt"]],
  ["djoser.urls.authtoken", ["token"]],
  ["dj_rest_auth.urls", ["login", "logout", "user", "password", "token"]],
  ["social_django.urls", ["login", "complete", "disconnect"]],
  ["django_prometheus.urls", ["metrics"]],
  ["debug_toolbar_urls", ["__debug__"]],
  ["staticfiles_urlpatterns", ["static"]],
]);
